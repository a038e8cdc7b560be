import type { Vendor } from '../vendor.ts';
import { hook } from './hook.ts';
import { codexRollout } from './rollout.ts';
import { codexStream } from './stream.ts';

export const codex = { formats: { codex: codexRollout, 'codex-stream': codexStream }, hook } satisfies Vendor;
