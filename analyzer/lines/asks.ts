import { parseCommandLine } from '../../shell/parse.ts';
import { type Invocation, invocationOf } from '../commands/invocation.ts';
import { ANY } from '../commands/values.ts';
import { commandAt } from './command-spans.ts';
import { isPath, type Token, tokenize } from './tokens.ts';
import type { Programs } from './vocabulary.ts';
import { READ_WORDS, WRITE_WORDS } from './vocabulary.ts';

interface AskBase {
  /** The command or path, as the line has it. */
  text: string;
  /** The verdict is about the leads: any one of them satisfies the line. */
  lead: boolean;
}

export type RunAsk = AskBase & { kind: 'run'; invocation: Invocation };
export type FileAsk = AskBase & { kind: 'write' | 'read'; path: string };
export type Ask = RunAsk | FileAsk;

const PLACEHOLDER =
  /<[^<>\s][^<>]{0,78}>(?:\.\.\.)?|(?<![$@^])\{\{?[\w .|-]{1,60}\}\}?|\$\{?[A-Za-z_]\w*\}?|\$\([^()]{1,200}\)|(?<!\/)\.\.\.(?!\w)|…|(?<= )[\w-]{1,30}(?:\|[\w-]{1,30}){1,8}(?= |$)|(?<=[ =])(?:FILE|PATH|DIR|NAME|ID|URL|NUMBER|VALUE|N)(?= |$)/g;
const FILLER =
  /^(?:then|also|and|or|now|first|next|finally|please|otherwise|either|alternatively|afterwards|\$|&&|\|\|)$/;
const NEGATION = /^(?:not|don't|never|avoid|without|skip)$/;
const NEGATING_PAIR = /^(?:do (?:not|never)|instead of|rather than|.* without)$/;

/** Reads what a line asks for. The items of a list are the lines of `text`. `programs` are those known to exist. */
export function readAsks(text: string, programs: Programs = new Set()): Ask[] {
  const asks = text.split('\n').flatMap((item) => new ItemReader(tokenize(item), programs).read());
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
      const last = this.command(at);
      const { gap, quote, text } = tokens[last ?? at] as Token;
      const word = quote || last !== undefined ? '' : text.toLowerCase();
      if (last === undefined && !this.path(at)) this.prose(word, tokens[at - 1]?.text.toLowerCase());
      at = last ?? at;
      this.afterComma = asks.length > before && gap === 'pause';
      this.opensClause = gap !== 'space' || FILLER.test(word);
      if (gap !== 'space') this.negated = false;
      if (gap === 'stop') this.fileVerb = undefined;
    }
    return asks;
  }

  /** Gives the index of its last token, where a command starts here. */
  private command(at: number): number | undefined {
    const { programs, opensClause } = this;
    const span = commandAt(this.tokens, at, { programs, wantsPath: this.fileVerb !== undefined, opensClause });
    if (!span) return undefined;
    for (const ask of commandAsks(span.command, this.folder)) {
      this.add(ask);
      if (changesFolder(ask)) this.folder = ask.invocation.args[0]?.text ?? this.folder;
    }
    this.fileVerb = undefined;
    return span.last;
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
    const mayNameFile = this.opensClause || !this.fileVerb;
    if (WRITE_WORDS.has(word) && mayNameFile) this.fileVerb = 'write';
    else if (READ_WORDS.has(word) && mayNameFile) this.fileVerb = 'read';
    else if (word === 'or' || word === 'alternatively') this.alternative = true;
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
