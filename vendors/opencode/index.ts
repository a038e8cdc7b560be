import type { Vendor } from '../vendor.ts';
import { opencodeExport } from './export.ts';

export const opencode = { formats: { opencode: opencodeExport } } satisfies Vendor;
