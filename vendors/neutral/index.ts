import type { Vendor } from '../vendor.ts';
import { neutralTimeline } from './transcript.ts';

export const neutral = { formats: { timeline: neutralTimeline } } satisfies Vendor;
