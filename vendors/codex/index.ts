import type { Vendor } from '../vendor.ts';
import { hook } from './hook.ts';
import { launch } from './launch.ts';
import { codexRollout } from './rollout.ts';
import { codexStream } from './stream.ts';
import { tools } from './tools.ts';

export const codex = {
  tools,
  formats: { codex: codexRollout, 'codex-stream': codexStream },
  hook,
  launch,
} satisfies Vendor;
