import type { Vendor } from '../vendor.ts';
import { piSession, piStream } from './session.ts';
import { tools } from './tools.ts';

export const pi = { tools, formats: { pi: piSession, 'pi-stream': piStream } } satisfies Vendor;
