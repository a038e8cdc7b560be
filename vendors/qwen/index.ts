import type { Vendor } from '../vendor.ts';
import { ending } from './ending.ts';
import { qwenSession } from './session.ts';
import { qwenStream } from './stream.ts';
import { tools } from './tools.ts';

export const qwen = { tools, ending, formats: { qwen: qwenSession, 'qwen-stream': qwenStream } } satisfies Vendor;
