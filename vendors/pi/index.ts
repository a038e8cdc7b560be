import type { Vendor } from '../vendor.ts';
import { piSession } from './session.ts';
import { tools } from './tools.ts';

export const pi = { tools, formats: { pi: piSession } } satisfies Vendor;
