import { parseCommandLine } from '../../shell/parse.ts';
import { type Invocation, invocationOf } from '../commands/invocation.ts';
import { ANY } from '../commands/values.ts';
import { commandAt } from './command-spans.ts';
import { isPath, tokenize } from './tokens.ts';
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

/** Reads what a line asks for. The items of a list are the lines of `text`. `programs` are those known to exist. */
export function readAsks(text: string, programs: Programs = new Set()): Ask[] {
  const asks = text.split('\n').flatMap((item) => asksOfItem(item, programs));
  // Changing folder prepares a step and is none itself, unless the line names no other.
  const steps = asks.filter((ask) => !changesFolder(ask));
  return steps.length > 0 ? steps : asks;
}

const changesFolder = (ask: Ask) => ask.kind === 'run' && ask.invocation.program === 'cd';

function asksOfItem(item: string, programs: Programs): Ask[] {
  const tokens = tokenize(item);
  const asks: Ask[] = [];
  let fileVerb: FileAsk['kind'] | undefined;
  let opensClause = true;
  let negated = false;
  let alternative = false;
  let folder = '.';
  /** The latest asks, while only commas part them. An "or" then makes each a choice: "A, B or C". */
  let series: Ask[] = [];
  let afterComma = false;
  const add = (ask: Ask) => {
    if (alternative && series[0]?.lead) for (const earlier of series) earlier.lead = true;
    const previous = asks.findLast((earlier) => !changesFolder(earlier));
    const added = { ...ask, lead: !previous || (alternative && previous.lead) };
    if (!afterComma || alternative) series = [];
    if (!negated) for (const list of [asks, series]) list.push(added);
    [alternative, afterComma] = [false, false];
  };

  for (let at = 0; at < tokens.length; at++) {
    const span = commandAt(tokens, at, { programs, wantsPath: fileVerb !== undefined, opensClause });
    const token = tokens[span?.last ?? at];
    if (!token) break;
    const word = token.quote ? '' : token.text.toLowerCase();
    const previous = tokens[at - 1]?.text.toLowerCase();
    const before = asks.length;
    if (span) {
      for (const ask of commandAsks(span.command, folder)) {
        add(ask);
        if (changesFolder(ask)) folder = ask.invocation.args[0]?.text ?? folder;
      }
      at = span.last;
      fileVerb = undefined;
    } else if (fileVerb && isPath(token.text)) {
      const path = token.text.replace(/(?::\d+){1,2}$/, '').replace(PLACEHOLDER, ANY);
      add({ kind: fileVerb, text: token.text, path, lead: false });
      // A second path is asked for too only when it is listed: "write a.md and b.md", not "write a.md from b.md".
      const joined = /^(?:and|or)$/.test(tokens[at + 1]?.text ?? '');
      const listed = token.gap === 'pause' ? isPath(tokens[at + (joined ? 2 : 1)]?.text ?? '') : joined;
      if (!listed) fileVerb = undefined;
    } else if (WRITE_WORDS.has(word) && (opensClause || !fileVerb)) fileVerb = 'write';
    else if (READ_WORDS.has(word) && (opensClause || !fileVerb)) fileVerb = 'read';
    else if (word === 'or' || word === 'alternatively') alternative = true;
    else if (word === 'then') [fileVerb, alternative, negated] = [undefined, false, false];
    else if (NEGATION.test(word) && (opensClause || previous === 'do' || word === 'without')) negated = true;
    else if ((previous === 'instead' && word === 'of') || (previous === 'rather' && word === 'than')) negated = true;
    else if (word === 'forget') negated = false;

    afterComma = asks.length > before && token.gap === 'pause';
    opensClause = token.gap !== 'space' || (!span && FILLER.test(word));
    if (token.gap !== 'space') negated = false;
    if (token.gap === 'stop') fileVerb = undefined;
  }
  return asks;
}

/** The asks of a stretch of shell text. Optional parts are dropped, and placeholders match anything. */
export function commandAsks(text: string, dir = '.'): RunAsk[] {
  const written: string[] = [];
  const shell = text
    .replace(/^\$ /, '')
    .replace(/ \[(?:[^[\]]|\[[^[\]]{0,40}\]){0,120}\](?:\.\.\.)?(?= |$)| (?:\.\.\.|…)$/g, '')
    .replace(PLACEHOLDER, (placeholder) => (written.push(placeholder) ? ANY : ''))
    .replace(/(?<=[\w.:])\\(?=\w)/g, '/');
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
