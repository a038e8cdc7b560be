import type { Vendor } from '../vendor.ts';
import { copilotSession } from './session.ts';

export const copilot = { formats: { copilot: copilotSession } } satisfies Vendor;
