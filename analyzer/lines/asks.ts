import { parseCommandLine } from '../../lib/shell/parse.ts';
import { lately } from '../../lib/text/lately.ts';
import { type Invocation, invocationOf } from '../calls/invocation.ts';
import { ANY } from '../calls/values.ts';
import { commandAt } from './command-spans.ts';
import { namedAt } from './names.ts';
import { isPath, type Token, tokenize } from './tokens.ts';
import type { Programs } from './vocabulary.ts';
import { FLAG_WORDS, READ_WORDS, WRITE_WORDS } from './vocabulary.ts';
import { withoutSilencer } from './wording.ts';

interface AskBase {
  /** The command, path, flag or name, as the line has it. */
  text: string;
  /** The verdict is about the leads: any one of them satisfies the line. */
  lead: boolean;
  /** Which row of the line's text it stands in. */
  item?: number;
}

export type RunAsk = AskBase & { kind: 'run'; invocation: Invocation };
export type FileAsk = AskBase & { kind: 'write' | 'read'; path: string };
/** The command that printed the line, again with this flag. */
export type FlagAsk = AskBase & { kind: 'flag'; flag: string; replaces?: string };
export type NameAsk = AskBase & { kind: 'tool' | 'skill'; name: string };
export type Ask = RunAsk | FileAsk | FlagAsk | NameAsk;

const PLACEHOLDER =
  /<[^<>\s][^<>]{0,78}>(?:\.\.\.)?|(?<![$@^])\{\{?[\w .|-]{1,60}\}\}?|(?<=[ =])\{[\w-]{1,30}(?:,[\w-]{1,30}){1,12}\}(?= |$)|\$\{?[A-Za-z_]\w*\}?|\$\([^()]{1,200}\)|(?<!\/)\.\.\.(?!\w)|…|(?<=[ =])[\w-]{1,30}(?:\|[\w-]{1,30}){1,8}(?= |$)|(?<=[ =])(?:(?:[A-Z]{1,20}_)?(?:FILE|PATH|DIR|NAME|ID|URL)|NUMBER|VALUE|TITLE|TEXT|N)(?= |$)/g;
const FILLER =
  /^(?:then|also|and|or|now|first|next|finally|please|otherwise|either|alternatively|afterwards|\$|&&|\|\|)$/;
const NEGATION = /^(?:not|don't|never|avoid|without|skip)$/;
const FLAG = /^--?[a-z][\w-]*/i;
/** After these a command is talked about, and not asked for: "the state before `git rebase`". */
const BEFORE_MENTION =
  /^(?:before|after|of|in|from|than|about|for|since|during|while|when|whenever|because|replace|like|error|failed)$/;
const AFTER_MENTION = /^(?:is|was|has|had|does|did|failed|fails|exited|returned|printed)$/;
const NEGATING_PAIR = /^(?:do (?:not|never)|instead of|rather than|.* without)$/;

/** A reading of a text, which holds wherever the programs that it asked about get the same answers. */
interface Reading {
  answers: [program: string, exists: boolean][];
  asks: Ask[];
}

const MAX_READINGS = 8;
const readingsOf = lately((text) => ({ text, readings: [] as Reading[] }));

/**
 * Reads what a line asks for. The items of a list are the lines of `text`. `programs` are those known to exist.
 * Tools print the same lines again and again, so callers share the result, and must not change it.
 */
export function readAsks(given: string, programs: Programs = new Set()): Ask[] {
  const { text, readings } = readingsOf(given);
  const known = readings.find(({ answers }) => answers.every(([name, exists]) => programs.has(name) === exists));
  if (known) return known.asks;
  const answers: Reading['answers'] = [];
  const has = (name: string) => {
    const exists = programs.has(name);
    answers.push([name, exists]);
    return exists;
  };
  const asks = asksIn(text, { has });
  if (readings.length < MAX_READINGS) readings.push({ answers, asks });
  return asks;
}

function asksIn(text: string, programs: Programs): Ask[] {
  const asks = text
    .split('\n')
    .flatMap((words, item) =>
      new ItemReader(tokenize(withoutSilencer(words)), programs).read().map((ask) => ({ ...ask, item })),
    );
  // Changing folder prepares a step and is none itself, unless the line names no other.
  const steps = asks.filter((ask) => !changesFolder(ask));
  return steps.length > 0 ? steps : asks;
}

const changesFolder = (ask: Ask) => ask.kind === 'run' && ask.invocation.program === 'cd';

/** Reads one item word by word, and keeps what the words so far mean for the next ask. */
class ItemReader {
  private readonly asks: Ask[] = [];
  private fileVerb: FileAsk['kind'] | undefined;
  private opensClause = true;
  private negated = false;
  /** A word such as "pass" or "with" stands earlier in this sentence. */
  private wantsFlag = false;
  private alternative = false;
  private folder = '.';
  /** The latest asks, while only commas part them. An "or" then makes each a choice: "A, B or C". */
  private series: Ask[] = [];
  private afterComma = false;

  constructor(
    private readonly tokens: Token[],
    private readonly programs: Programs,
  ) {}

  read(): Ask[] {
    const { tokens, asks } = this;
    for (let at = 0; at < tokens.length; at++) {
      const before = asks.length;
      const last = this.named(at) ?? this.command(at);
      const { gap, quote, text } = tokens[last ?? at] as Token;
      const word = quote || last !== undefined ? '' : text.toLowerCase();
      if (last === undefined && !this.flag(at) && !this.path(at)) this.prose(word, tokens[at - 1]?.text.toLowerCase());
      at = last ?? at;
      this.afterComma = asks.length > before && gap === 'pause';
      this.opensClause = gap !== 'space' || FILLER.test(word);
      if (gap !== 'space') this.negated = false;
      if (gap === 'stop') [this.fileVerb, this.wantsFlag] = [undefined, false];
    }
    return asks;
  }

  /** Gives the index of its last token, where a command starts here. */
  private command(at: number): number | undefined {
    const { programs, opensClause } = this;
    const span = commandAt(this.tokens, at, { programs, wantsPath: this.fileVerb !== undefined, opensClause });
    if (!span) return undefined;
    this.wantsFlag = false;
    if (this.isMention(at, span.last)) return span.last;
    for (const ask of commandAsks(span.command, this.folder)) {
      this.add(ask);
      if (changesFolder(ask)) this.folder = ask.invocation.args[0]?.text ?? this.folder;
    }
    this.fileVerb = undefined;
    return span.last;
  }

  private isMention(first: number, last: number): boolean {
    const { tokens } = this;
    const wordAt = (at: number) => (tokens[at]?.gap === 'space' ? (tokens[at]?.raw.toLowerCase() ?? '') : '');
    const before = wordAt(first - 1);
    // "Running: x" says what the program does, where "by running: x" asks for it.
    if (tokens[first - 1]?.raw === 'Running' && tokens[first - 1]?.gap === 'pause') return true;
    if (BEFORE_MENTION.test(/^(?:running|using)$/.test(before) ? wordAt(first - 2) : before)) return true;
    const isSubject = !/^(?:run|use|try)$/.test(before) && tokens[last]?.gap === 'space';
    return isSubject && AFTER_MENTION.test(tokens[last + 1]?.raw ?? '');
  }

  private named(at: number): number | undefined {
    const named = namedAt(this.tokens, at, this.opensClause);
    if (named) this.add({ ...named, lead: false });
    return named && at;
  }

  private flag(at: number): boolean {
    const { text } = this.tokens[at] as Token;
    const [flag] = FLAG.exec(text) ?? [];
    if (!flag || !this.wantsFlag) return false;
    const previous = this.asks.at(-1);
    if (this.negated && previous?.kind === 'flag') previous.replaces = flag;
    // "--yes (-y)" is one flag, spelled twice.
    this.alternative ||= previous?.kind === 'flag' && previous.flag.startsWith(`-${flag}`);
    this.add({ kind: 'flag', text, flag, lead: false });
    return true;
  }

  private path(at: number): boolean {
    const { tokens, fileVerb } = this;
    const { text, gap } = tokens[at] as Token;
    if (!fileVerb || !isPath(text)) return false;
    this.add({ kind: fileVerb, text, path: text.replace(/(?::\d+){1,2}$/, '').replace(PLACEHOLDER, ANY), lead: false });
    // A second path is asked for too only when it is listed: "write a.md and b.md", not "write a.md from b.md".
    const joined = /^(?:and|or)$/.test(tokens[at + 1]?.text ?? '');
    const listed = gap === 'pause' ? isPath(tokens[at + (joined ? 2 : 1)]?.text ?? '') : joined;
    if (!listed) this.fileVerb = undefined;
    return true;
  }

  private prose(word: string, previous: string | undefined): void {
    this.wantsFlag ||= FLAG_WORDS.has(word);
    const mayNameFile = this.opensClause || !this.fileVerb;
    if (WRITE_WORDS.has(word) && mayNameFile) this.fileVerb = 'write';
    else if (READ_WORDS.has(word) && mayNameFile) this.fileVerb = 'read';
    else if (/^(?:or|alternatively|e\.g)$/.test(word)) this.alternative = true;
    else if (word === 'then') [this.fileVerb, this.alternative, this.negated] = [undefined, false, false];
    else if (word === 'forget') this.negated = false;
    else this.negated ||= (this.opensClause && NEGATION.test(word)) || NEGATING_PAIR.test(`${previous} ${word}`);
  }

  private add(ask: Ask): void {
    const { asks, alternative } = this;
    if (alternative && this.series[0]?.lead) for (const earlier of this.series) earlier.lead = true;
    const previous = asks.findLast((earlier) => !changesFolder(earlier));
    const added = { ...ask, lead: !previous || (alternative && previous.lead) };
    if (!this.afterComma || alternative) this.series = [];
    if (!this.negated) for (const list of [asks, this.series]) list.push(added);
    [this.alternative, this.afterComma] = [false, false];
  }
}

/** A run ask as shell text: without its optional parts, and with what `fill` gives for each placeholder. */
export const fillAsk = (text: string, fill: (placeholder: string) => string): string =>
  text
    .replace(/^\$ /, '')
    .replace(/ \[((?:sub)?command)\](?= -)/, ' <$1>')
    .replace(/ \[(?:[^[\]]|\[[^[\]]{0,40}\]){0,120}\](?:\.\.\.)?(?= |$)| (?:\.\.\.|…)$/g, '')
    .replace(PLACEHOLDER, fill)
    .replace(/(?<=[\w.:])\\(?=\w)/g, '/');

/** The asks of a stretch of shell text. Optional parts are dropped, and placeholders match anything. */
export function commandAsks(text: string, dir = '.'): RunAsk[] {
  const written: string[] = [];
  const shell = fillAsk(text, (placeholder) => (written.push(placeholder) ? ANY : ''));
  // `git add/rm <file>` offers two verbs.
  const [, program, one, other, rest = ''] = /^(git) ([a-z]+)\/([a-z]+)( .*)?$/.exec(shell) ?? [];
  const commands = parseCommandLine(
    program ? `${program} ${one}${rest}; ${program} ${other}${rest}` : shell,
    dir,
  ).commands;
  const named = commands.filter((command) => command.program && !command.piped && !command.program.includes(ANY));
  return named.slice(0, 16).map((command, index) => ({
    kind: 'run',
    text: named.length === 1 ? text : command.text.replaceAll(ANY, () => written.shift() ?? '<…>'),
    invocation: invocationOf(command),
    lead: index === 0,
  }));
}
