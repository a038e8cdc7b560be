import type { Vendor } from '../vendor.ts';
import { opencodeExport } from './export.ts';
import { tools } from './tools.ts';

export const opencode = { tools, formats: { opencode: opencodeExport } } satisfies Vendor;
