import { programName } from '../../lib/shell/wrappers.ts';
import { ACTIONS } from '../calls/verb.ts';
import { isExecutablePath, isPath, type Token } from './tokens.ts';
import type { Programs } from './vocabulary.ts';
import { ARTICLES, CONNECTING, FLAG_WORDS, PROSE_VERBS, RUN_WORDS, WELL_KNOWN } from './vocabulary.ts';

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

/** Unquoted words that may be a command, with what stands around them. */
interface Candidate extends Setting {
  name: string;
  args: string[];
  /** The word before it in its sentence, in lower case. */
  before: string;
  /** The word of prose that follows it, where only a space parts them. */
  after: string | undefined;
  /** More of the line follows. */
  goesOn: boolean;
  /** It follows "run" or the like. "use" and "try" also open plain advice: "use smaller images". */
  told: boolean;
  /** It stands where a command can: at the start of a clause, or after a word such as "use". */
  placed: boolean;
}

const withoutAssignments = (typed: string[]) =>
  typed.slice(
    Math.max(
      0,
      typed.findIndex((word) => !ASSIGNMENT.test(word)),
    ),
  );

const isProse = (word: string) => CONNECTING.has(word) || ARTICLES.has(word) || RUN_WORDS.has(word);
const mayOpenCommand = (word: string) =>
  PROGRAM_WORD.test(word) ? !isProse(word) : ASSIGNMENT.test(word) || isExecutablePath(word);

/** The command that starts at `tokens[at]`, if one does. */
export function commandAt(tokens: Token[], at: number, setting: Setting): Span | undefined {
  const token = tokens[at];
  if (!token) return undefined;
  const previous = tokens[at - 1];
  const before = previous?.gap === 'stop' || previous?.quote ? '' : (previous?.text.toLowerCase() ?? '');
  // "Use 'fix' instead" names another verb of the program that says it.
  const isOtherVerb = before === 'use' && ACTIONS.has(token.text) && tokens[at + 1]?.text === 'instead';
  if (token.quote)
    return isOtherVerb || isQuotedCommand(token, before, setting) ? { command: token.text, last: at } : undefined;

  if (!mayOpenCommand(token.raw)) return undefined;
  const last = unquotedEnd(tokens, at, setting);
  const typed = tokens.slice(at, last + 1).map((each) => each.raw);
  const [name = '', ...args] = withoutAssignments(typed);
  const { programs, wantsPath, opensClause } = setting;
  const candidate: Candidate = {
    programs,
    wantsPath,
    opensClause,
    name,
    args,
    before,
    after: tokens[last]?.gap === 'space' ? tokens[last + 1]?.text : undefined,
    goesOn: last + 1 < tokens.length,
    told: /^(?:re-?)?run$|^(?:execute|\$)$/.test(before),
    placed: opensClause || RUN_WORDS.has(before),
  };
  const afterArticle = ARTICLES.has(before) && previous?.gap === 'space';
  return isCommand(candidate, afterArticle) ? { command: typed.join(' '), last } : undefined;
}

function isCommand(candidate: Candidate, afterArticle: boolean): boolean {
  const { name, args, before, wantsPath, opensClause } = candidate;
  if (isExecutablePath(name)) return RUN_WORDS.has(before) || (!wantsPath && (opensClause || args.length > 0));
  if (!PROGRAM_WORD.test(name) || isProse(name) || afterArticle) return false;
  if (PROSE_VERBS.has(name)) return isVerbAsProgram(candidate);
  const [asKnown, asUnknown] = [isKnownCommand(candidate), isShapedLikeCommand(candidate)];
  // To learn whether a program is known can take a parse of many commands.
  return asKnown !== asUnknown && isKnown(name, candidate) ? asKnown : asUnknown;
}

/** `sort` and `test` are programs too. */
function isVerbAsProgram(candidate: Candidate): boolean {
  const { name, args, told } = candidate;
  const [first = ''] = args;
  if (first.startsWith('-')) return (told && !FLAG_WORDS.has(name)) || isKnown(name, candidate);
  return ((told && args.length > 0) || ACTIONS.has(first)) && isKnown(name, candidate);
}

function isKnownCommand({ name, args, before, after, goesOn, told, placed, programs }: Candidate): boolean {
  const [first = ''] = args;
  // "make sure", "go to the page" and "git is ahead" stop at once, at a word of prose.
  const cutShort = args.length === 0 && after !== undefined && !/^(?:and|or|then|again|first|now|&&)$/.test(after);
  if (cutShort && !told) return placed && after === 'to' && !/^(?:make|go|just)$/.test(name);
  // "reel parsed the file" tells of the program.
  if (!told && args.length === 1 && /[^e]ed$/.test(first) && ARTICLES.has(after ?? '')) return false;
  if (name === 'just' && PROSE_VERBS.has(first) && !told && goesOn) return false;
  // In "check it with reel strip", the program is one that this timeline ran.
  if (/^(?:with|via)$/.test(before) && args.length > 0 && programs.has(name)) return true;
  return placed || ACTIONS.has(first) || args.some(looksLikeArgument);
}

/** A word that is no known program needs a flag, a placeholder, a common subcommand or a path behind it. */
function isShapedLikeCommand({ name, args, before, told, placed }: Candidate): boolean {
  if (!placed || FLAG_WORDS.has(name)) return false;
  if (isPath(name)) return told;
  const [first = '', second = ''] = args;
  if (/^[a-z]+(?:_+[a-z]+)+$/.test(name) && RUN_WORDS.has(before)) return true;
  if (args.some((arg) => /^--?[a-z]|^<[a-z]/i.test(arg))) return true;
  // "an ordered list" and "a failing test" are prose.
  if (ACTIONS.has(first) && !/^(?:up|down)$/.test(first)) return told || !/...(?:[^e]ed|ing)$/.test(name);
  return told ? args.some(looksLikeArgument) : /^[a-z][\w:-]*$/i.test(first) && looksLikeArgument(second);
}

const isKnown = (name: string, { programs }: Setting) => WELL_KNOWN.has(name) || programs.has(programName(name));

function isQuotedCommand({ text, quote }: Token, before: string, setting: Setting): boolean {
  const [name = '', ...args] = withoutAssignments(text.replace(/^\$ /, '').trim().split(/\s+/));
  const executable = isExecutablePath(name);
  if (!executable && !PROGRAM_WORD.test(name)) return false;
  if (/^(?:re-?)?run(?:ning)?$|^execute$/.test(before)) return true;
  if (args.length === 0) {
    if (setting.wantsPath && isPath(name)) return false;
    const called = before === 'call' && !name.includes('.');
    return quote === '`' && (executable || called || (isKnown(name, setting) && !ARTICLES.has(before)));
  }
  const isCode =
    /^(?:[-+*/=!<>:]?=|=>)$/.test(args[0] ?? '') || /^(?:const|let|var|import|return|await|new|use)$/.test(name);
  const isShaped = !isCode && !isPath(name) && (quote === '`' || /^(?:try|use|mean|meant)$/.test(before));
  return executable || isShaped || isKnown(name, setting);
}

const hasVerbNamedNext = (name: string, programs: Programs) =>
  name === 'nextline' || (!WELL_KNOWN.has(name) && !PROSE_VERBS.has(name) && programs.has(programName(name)));

/** An unquoted command ends at punctuation, `&&`, a backtick or a word of prose. */
function unquotedEnd(tokens: Token[], first: number, { programs }: Setting): number {
  let last = first;
  for (; tokens[last]?.gap === 'space' && last - first < 64; last++) {
    const next = tokens[last + 1];
    if (!next || next.quote === '`' || /^(?:&&|\|\|?)$/.test(next.raw)) break;
    // "next" is a verb in `reel next`, and prose in "run pytest next".
    const program = tokens[first]?.text ?? '';
    const isVerb = last === first && next.raw === 'next' && hasVerbNamedNext(program, programs);
    if (CONNECTING.has(next.raw) && !isVerb) break;
    // "a" is a name in `reel new a`, and prose in "make a plan".
    const after = next.gap === 'space' ? (tokens[last + 2]?.raw ?? '') : '';
    if (next.raw === 'a' && /^[a-z]+$/.test(after) && !CONNECTING.has(after)) break;
  }
  return last;
}
