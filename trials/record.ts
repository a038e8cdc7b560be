// What is kept of an agent's files: the texts without their secrets, and the figures of the texts as they were.
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Settings } from '../analyzer/settings.ts';
import { type Figures, figuresIn } from './measure.ts';
import { redactor } from './redact.ts';
import { writeFiles } from './results.ts';
import type { Scratch } from './scratch.ts';
import type { RunFiles } from './session-files.ts';

export interface Masked {
  files: RunFiles;
  /** Only where the masked texts would give other figures. */
  figures?: Figures;
}

export function laidOut(files: RunFiles, { folder }: Scratch): string {
  const record = mkdtempSync(join(folder, 'record-'));
  writeFiles(record, files);
  return record;
}

/** A password can be an ordinary word, such as the tool's name. Another word in its place leaves each command a command. */
const asWord = (index: number) =>
  `masked${String(index).replace(/\d/g, (digit) => 'abcdefghij'.charAt(Number(digit)))}`;

export async function masked(
  raw: RunFiles,
  secrets: string[],
  settings: Partial<Settings>,
  scratch: Scratch,
): Promise<Masked> {
  const through = (redact: (text: string) => string): RunFiles =>
    new Map([...raw].map(([name, text]) => [name, redact(text)]));
  // A later report may ask for hints.
  const figuresOf = async (files: RunFiles) => {
    const folder = laidOut(files, scratch);
    return [await figuresIn(folder, settings), await figuresIn(folder, { ...settings, hints: true })] as const;
  };
  const plain = through(redactor({}, secrets));
  if (isDeepStrictEqual(plain, raw)) return { files: plain };
  const figures = await figuresOf(raw);
  const keepsFigures = async (files: RunFiles) => isDeepStrictEqual(await figuresOf(files).catch(() => {}), figures);
  if (await keepsFigures(plain)) return { files: plain };
  const worded = through(redactor({}, secrets, asWord));
  return (await keepsFigures(worded)) ? { files: worded } : { files: plain, figures: figures[0] };
}
