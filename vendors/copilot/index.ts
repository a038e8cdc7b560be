import type { Vendor } from '../vendor.ts';
import { ending } from './ending.ts';
import { copilotSession } from './session.ts';
import { tools } from './tools.ts';

export const copilot = { tools, ending, formats: { copilot: copilotSession } } satisfies Vendor;
