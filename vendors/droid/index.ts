import type { Vendor } from '../vendor.ts';
import { ending } from './ending.ts';
import { droidSession } from './session.ts';
import { droidStream } from './stream.ts';
import { tools } from './tools.ts';

export const droid = { tools, ending, formats: { droid: droidSession, 'droid-stream': droidStream } } satisfies Vendor;
