import type { Vendor } from '../vendor.ts';
import { copilotSession } from './session.ts';
import { tools } from './tools.ts';

export const copilot = { tools, formats: { copilot: copilotSession } } satisfies Vendor;
