import type { Vendor } from '../vendor.ts';
import { cursorStream } from './stream.ts';
import { cursorTranscript } from './transcript.ts';

export const cursor = { formats: { cursor: cursorTranscript, 'cursor-stream': cursorStream } } satisfies Vendor;
