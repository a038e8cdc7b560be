import type { Vendor } from '../vendor.ts';
import { piSession } from './session.ts';

export const pi = { formats: { pi: piSession } } satisfies Vendor;
