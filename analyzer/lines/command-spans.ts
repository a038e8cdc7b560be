import { programName } from '../../shell/wrappers.ts';
import { ACTIONS } from '../commands/verb.ts';
import { isExecutablePath, isPath, type Token } from './tokens.ts';
import type { Programs } from './vocabulary.ts';
import { ARTICLES, CONNECTING, PROSE_VERBS, RUN_WORDS, WELL_KNOWN } from './vocabulary.ts';

/** The shell text of a command inside a sentence, and the index of its last token. */
export interface Span {
  command: string;
  last: number;
}

export interface Setting {
  /** Programs known to exist, beyond the well-known ones. */
  programs: Programs;
  /** A verb such as "edit" or "read" is waiting for its path. */
  wantsPath: boolean;
  /** Nothing but "then", "also" and the like stands before this token in its clause. */
  opensClause: boolean;
}

const PROGRAM_WORD = /^@?[a-z_][\w@./+-]*$/;
const ASSIGNMENT = /^[A-Z_][A-Z\d_]*=/;
const looksLikeArgument = (text: string) => /^--?[a-z]|^[<{[]/i.test(text) || isPath(text);

/** The command that starts at `tokens[at]`, if one does. */
export function commandAt(tokens: Token[], at: number, setting: Setting): Span | undefined {
  const token = tokens[at];
  if (!token) return undefined;
  const previous = tokens[at - 1];
  const before = previous?.gap === 'stop' || previous?.quote ? '' : (previous?.text.toLowerCase() ?? '');
  if (token.quote) return isQuotedCommand(token, before, setting) ? { command: token.text, last: at } : undefined;

  const last = unquotedEnd(tokens, at);
  const typed = tokens.slice(at, last + 1).map((each) => each.raw);
  const [name = '', ...args] = typed.slice(
    Math.max(
      0,
      typed.findIndex((text) => !ASSIGNMENT.test(text)),
    ),
  );
  const span = { command: typed.join(' '), last };
  // "use" and "try" also open plain advice: "use smaller images".
  const told = /^(?:re-?)?run$|^(?:execute|\$)$/.test(before);
  if (isExecutablePath(name)) {
    const isRun = RUN_WORDS.has(before) || (!setting.wantsPath && (setting.opensClause || args.length > 0));
    return isRun ? span : undefined;
  }
  if (!PROGRAM_WORD.test(name) || CONNECTING.has(name) || ARTICLES.has(name) || RUN_WORDS.has(name)) return undefined;
  if (ARTICLES.has(before) && previous?.gap === 'space') return undefined;
  if (PROSE_VERBS.has(name)) {
    const [first = ''] = args;
    if (first.startsWith('-')) return told || isKnown(name, setting) ? span : undefined;
    return ((told && args.length > 0) || ACTIONS.has(first)) && isKnown(name, setting) ? span : undefined;
  }
  const placed = setting.opensClause || RUN_WORDS.has(before);
  if (isKnown(name, setting)) {
    // "make sure", "go to the page" and "git is ahead" stop at once, at a word of prose.
    const cutShort = args.length === 0 && token.gap === 'space' && tokens[at + 1] !== undefined;
    if (cutShort && !told && !/^(?:and|or|then|again|first|now|&&)$/.test(tokens[at + 1]?.text ?? '')) {
      return placed && !/^(?:make|go|just)$/.test(name) && tokens[at + 1]?.text === 'to' ? span : undefined;
    }
    if (name === 'just' && PROSE_VERBS.has(args[0] ?? '') && !told && tokens[last + 1]) return undefined;
    // In "check it with reel strip", the program is one that this timeline ran.
    if (/^(?:with|via)$/.test(before) && args.length > 0 && setting.programs.has(name)) return span;
    return placed || ACTIONS.has(args[0] ?? '') || args.some(looksLikeArgument) ? span : undefined;
  }
  if (!placed || (isPath(name) && !told)) return undefined;
  const [first = ''] = args;
  const isTool = /^[a-z]+(?:_+[a-z]+)+$/.test(name) && RUN_WORDS.has(before);
  const shaped =
    args.some((arg) => /^--?[a-z]|^<[a-z]/i.test(arg)) || (ACTIONS.has(first) && !/^(?:up|down)$/.test(first));
  const pathAfterVerb = args.length > 1 && !looksLikeArgument(first) && looksLikeArgument(args[1] ?? '');
  return shaped || isTool || pathAfterVerb || (told && (isPath(name) || args.some(looksLikeArgument)))
    ? span
    : undefined;
}

const isKnown = (name: string, { programs }: Setting) => WELL_KNOWN.has(name) || programs.has(programName(name));

function isQuotedCommand({ text, quote }: Token, before: string, setting: Setting): boolean {
  const typed = text.replace(/^\$ /, '').trim().split(/\s+/);
  const [name = '', ...args] = typed.slice(
    Math.max(
      0,
      typed.findIndex((word) => !ASSIGNMENT.test(word)),
    ),
  );
  const executable = isExecutablePath(name);
  if (!executable && !PROGRAM_WORD.test(name)) return false;
  if (/^(?:re-?)?run(?:ning)?$|^execute$/.test(before)) return true;
  if (args.length === 0) {
    if (setting.wantsPath && isPath(name)) return false;
    const called = before === 'call' && !name.includes('.');
    return quote === '`' && (executable || called || (isKnown(name, setting) && !ARTICLES.has(before)));
  }
  if (executable || isKnown(name, setting)) return true;
  const isCode =
    /^(?:[-+*/=!<>:]?=|=>)$/.test(args[0] ?? '') || /^(?:const|let|var|import|return|await|new|use)$/.test(name);
  return !isCode && !isPath(name) && (quote === '`' || before === 'try');
}

/** An unquoted command ends at punctuation, `&&`, a backtick or a word of prose. */
function unquotedEnd(tokens: Token[], first: number): number {
  let last = first;
  for (; tokens[last]?.gap === 'space' && last - first < 64; last++) {
    const next = tokens[last + 1];
    if (!next || next.quote === '`' || /^(?:&&|\|\|?)$/.test(next.raw) || CONNECTING.has(next.raw)) break;
    // "a" is a name in `reel new a`, and prose in "make a plan".
    const after = next.gap === 'space' ? (tokens[last + 2]?.raw ?? '') : '';
    if (next.raw === 'a' && /^[a-z]+$/.test(after) && !CONNECTING.has(after)) break;
  }
  return last;
}
