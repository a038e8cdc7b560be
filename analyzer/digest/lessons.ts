import { parseCommandLine } from '../../lib/shell/parse.ts';
import { baseName, resolvePath } from '../../lib/shell/paths.ts';
import { maskedStart } from '../../lib/text/mask.ts';
import { oneLine } from '../../lib/text/printable.ts';
import type { Call, Result } from '../../vendors/timeline.ts';
import { type Invocation, invocationOf } from '../calls/invocation.ts';
import { isCommonTool, speaks } from '../calls/nature.ts';
import { missingProgram, refusedWord } from '../calls/refused-words.ts';

/** A row of a document that holds a use which was later refused. */
export interface Lesson {
  /** The place of the refused command among those of its call. */
  part: number;
  path: string;
  text: string;
  /** Where the agent read it. */
  row: number;
}

interface Document {
  text: string;
  row: number;
  /** Worked out only for a document that teaches something, since that takes a parse of the command. */
  paths(): string[];
}

/** Prose for people and agents. Source code that holds a flag teaches nothing. */
export const DOCUMENT = /\.(?:md|mdx|mdc|markdown|txt|rst|adoc)(?![\w.])|\b(?:README|CONTRIBUTING|\w+rules)(?![\w./])/i;
/** Of one timeline's documents. Past it, those read first are forgotten. */
const MAX_CHARACTERS = 2_000_000;
const MAX_ROWS = 50;
const WARNS = /\b(?:never|don't|do not|avoid|instead of|no longer|has no|there is no|removed|deprecated|unknown)\b/i;
const BETWEEN_COMMANDS = /`|&&|[|;]/;

const partsIn = (call: Call): Invocation[] =>
  call.tool === 'shell' ? parseCommandLine(call.command, call.cwd).commands.map(invocationOf) : [];

function pathsRead(call: Call): string[] {
  if (call.tool === 'read') return call.paths.map((path) => resolvePath(call.cwd ?? '.', path));
  const parts = partsIn(call);
  // The words could be that program's own.
  if (parts.some((part) => speaks(part) && !isCommonTool(part.program))) return [];
  return [...new Set(parts.flatMap(({ reads }) => reads.filter((path) => DOCUMENT.test(path))))];
}

function* rowsWith(text: string, word: string): Generator<string> {
  for (let at = text.indexOf(word), count = 0; at >= 0 && count < MAX_ROWS; count++) {
    const end = text.indexOf('\n', at) >>> 0;
    yield text.slice(Math.max(at - 300, text.lastIndexOf('\n', at) + 1), Math.min(at + 300, end));
    at = text.indexOf(word, end);
  }
}

/** How surely a row teaches the use: 3 with the same verb, 2 as a rule about the flag, 1 with another verb. */
function strength(row: string, { program, verb, args }: Invocation, word: string): number {
  if (WARNS.test(row.slice(0, row.indexOf(word)))) return 0;
  const isFlag = word.startsWith('-');
  const before = args[args.findIndex(({ text }) => text === word) - 1]?.text ?? program;
  const ofCommand = (command: string) => {
    const words = command.split(/[\s='"()]+/).flatMap((each) => each.replace(/[.,]$/, '') || []);
    if (words.join() === word && word.startsWith('--') && !isCommonTool(program)) return 2;
    const start = words.findIndex((each) => baseName(each) === program);
    const at = words.indexOf(word, start + 1);
    if (start < 0 || at < 0) return 0;
    if (!isFlag) return [before, 'run'].includes(baseName(words[at - 1] ?? '')) ? 3 : 0;
    // An agent knows git by itself, so only the very same use counts there.
    return verb.every((each) => words.includes(each)) ? 3 : Number(!isCommonTool(program));
  };
  return Math.max(...row.split(BETWEEN_COMMANDS).map(ofCommand));
}

function teachingRow(text: string, part: Invocation, word: string): string | undefined {
  const rows = [...rowsWith(text, word)].map((row) => ({ row, strength: strength(row, part, word) }));
  // A flag that stands alone could be any program's, unless its row or another ties it to this one.
  const isTied = rows.some(({ row, strength }) => strength > 0 && row.includes(part.program));
  return isTied ? rows.sort((a, b) => b.strength - a.strength)[0]?.row : undefined;
}

/** The documents that one agent has read so far. */
export class Documents {
  private readonly kept: Document[] = [];
  private characters = 0;

  read(call: Call, { text, row, status }: Result): void {
    const named = call.tool === 'read' ? call.paths.join(' ') : call.tool === 'shell' ? call.command : '';
    if (status !== 'failed' && DOCUMENT.test(named)) this.keep({ text, row, paths: () => pathsRead(call) });
  }

  /** A document that the host gave to the model by itself, such as a skill. */
  load({ path, text }: { path: string; text: string }, row: number): void {
    this.keep({ text, row, paths: () => [path] });
  }

  /** For each command of the call that a complaint is about, the last document that holds that use. */
  lessonsFor(call: Call, complaints: string[]): Lesson[] {
    if (this.kept.length === 0) return [];
    return partsIn(call).flatMap((part, index) => {
      const wordIn = (row: string) => (missingProgram(row, part) ? part.args[0]?.text : refusedWord(row, part));
      const word = complaints.map(wordIn).find(Boolean);
      const lesson = word && this.find(part, word);
      return lesson ? { part: index, ...lesson } : [];
    });
  }

  private keep(document: Document): void {
    this.kept.push(document);
    this.characters += document.text.length;
    while (this.characters > MAX_CHARACTERS) this.characters -= this.kept.shift()?.text.length ?? 0;
  }

  private find(part: Invocation, word: string): Omit<Lesson, 'part'> | undefined {
    for (const { text, row, paths } of [...this.kept].reverse()) {
      const teaching = teachingRow(text, part, word)?.replace(/^ *\d+[\t→]/, '');
      const path = teaching && paths().join(' or ');
      if (path) return { path, text: oneLine(maskedStart(teaching, 240)), row };
    }
    return undefined;
  }
}
