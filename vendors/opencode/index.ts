import type { Vendor } from '../vendor.ts';
import { opencodeDatabase } from './database.ts';
import { ending } from './ending.ts';
import { opencodeExport } from './export.ts';
import { opencodeStream } from './stream.ts';
import { tools } from './tools.ts';

export const opencode = {
  tools,
  ending,
  formats: { opencode: opencodeExport, 'opencode-db': opencodeDatabase, 'opencode-stream': opencodeStream },
} satisfies Vendor;
