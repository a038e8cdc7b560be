import type { Vendor } from '../vendor.ts';
import { ending } from './ending.ts';
import { hook } from './hook.ts';
import { launch } from './launch.ts';
import { claudeSession } from './session.ts';
import { claudeStream } from './stream.ts';
import { tools } from './tools.ts';

export const claude = {
  tools,
  ending,
  formats: { 'claude-stream': claudeStream, claude: claudeSession },
  hook,
  launch,
} satisfies Vendor;
