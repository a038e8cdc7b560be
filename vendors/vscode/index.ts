import type { Vendor } from '../vendor.ts';
import { vscodeTranscript } from './transcript.ts';

export const vscode = { formats: { vscode: vscodeTranscript } } satisfies Vendor;
