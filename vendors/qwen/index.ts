import type { Vendor } from '../vendor.ts';
import { qwenSession } from './session.ts';
import { qwenStream } from './stream.ts';
import { tools } from './tools.ts';

export const qwen = { tools, formats: { qwen: qwenSession, 'qwen-stream': qwenStream } } satisfies Vendor;
