import type { Vendor } from '../vendor.ts';
import { ending } from './ending.ts';
import { hook } from './hook.ts';
import { launch } from './launch.ts';
import { codexRollout } from './rollout.ts';
import { codexStream } from './stream.ts';
import { tools } from './tools.ts';
import { unfold } from './unfold.ts';

export const codex = {
  tools,
  unfold,
  ending,
  formats: { codex: codexRollout, 'codex-stream': codexStream },
  hook,
  launch,
} satisfies Vendor;
