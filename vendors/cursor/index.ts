import type { Vendor } from '../vendor.ts';
import { cursorTranscript } from './transcript.ts';

export const cursor = { formats: { cursor: cursorTranscript } } satisfies Vendor;
