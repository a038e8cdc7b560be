import type { Vendor } from '../vendor.ts';
import { ending } from './ending.ts';
import { hook } from './hook.ts';
import { launch } from './launch.ts';
import { geminiSession } from './session.ts';
import { geminiStream } from './stream.ts';
import { tools } from './tools.ts';

export const gemini = {
  tools,
  ending,
  formats: { gemini: geminiSession, 'gemini-stream': geminiStream },
  hook,
  launch,
} satisfies Vendor;
