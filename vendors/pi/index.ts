import type { Vendor } from '../vendor.ts';
import { ending } from './ending.ts';
import { piSession, piStream } from './session.ts';
import { tools } from './tools.ts';

export const pi = { tools, ending, formats: { pi: piSession, 'pi-stream': piStream } } satisfies Vendor;
