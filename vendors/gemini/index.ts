import type { Vendor } from '../vendor.ts';
import { hook } from './hook.ts';
import { launch } from './launch.ts';
import { geminiSession } from './session.ts';
import { geminiStream } from './stream.ts';
import { tools } from './tools.ts';

export const gemini = {
  tools,
  formats: { gemini: geminiSession, 'gemini-stream': geminiStream },
  hook,
  launch,
} satisfies Vendor;
