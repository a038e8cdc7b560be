import {
  type Command,
  type For,
  forEachChild,
  type ParsedScript,
  parse,
  type Redirection,
  type SyntaxNode,
} from 'unbash';
import type { CommandLine, SimpleCommand, Word } from './command.ts';
import { isRooted, resolvePath } from './paths.ts';
import { fullText, MAX_VALUE_LENGTH, type Values, wordValue, wordValues } from './words.ts';
import { isShell, programName, unwrap } from './wrappers.ts';
import { withGroupEscaped } from './zsh.ts';

export const MAX_COMMAND_LENGTH = 1_000_000;
const MAX_DEPTH = 100;
const MAX_LOOP_VALUES = 32;
const MAX_HERE_DOCUMENTS = 1000;
/** Keeps a subshell's copy cheap. */
const MAX_VARIABLES = 64;

/** What `cd` and assignments change. A subshell works on a copy. */
interface Scope extends Values {
  previous: string;
  exported?: SimpleCommand['env'];
}

/** Gives the value of an expansion, as typed, that is met in `dir` after the `earlier` commands. */
export type LookUp = (expansion: string, dir: string, earlier: SimpleCommand[]) => string | undefined;

interface Place extends Pick<SimpleCommand, 'piped' | 'captured' | 'background' | 'writes' | 'reads' | 'input'> {
  source: string;
  scope: Scope;
}

/** Lists the simple commands that a command line would run. Nothing is run, and the disk is not read. */
export function parseCommandLine(text: string, cwd = '.', lookUp?: LookUp): CommandLine {
  if (text.length > MAX_COMMAND_LENGTH) return { commands: [], endDir: cwd, complete: false };
  const walk = new Walk(text.length);
  const scope: Scope = { dir: '.', previous: '.', variables: new Map() };
  if (lookUp) scope.lookUp = (expansion, dir) => lookUp(expansion, dir, walk.commands);
  changeDir(scope, { text: cwd, dynamic: false });
  walk.script(text, {
    source: text,
    scope,
    piped: false,
    captured: false,
    background: false,
    writes: [],
    reads: [],
    input: '',
  });
  return { commands: walk.commands, endDir: scope.dir, complete: walk.complete };
}

/** The parser scans an open substitution once for each around it, and a here-document once for each before it. */
function isTooTangled(source: string): boolean {
  if (source.length < 2 * MAX_DEPTH) return false;
  const count = (mark: string) => source.split(mark).length - 1;
  const unclosed = (opener: string, closer: string) => Math.min(count(`$${opener}`), count(opener) - count(closer));
  return count('<<') > MAX_HERE_DOCUMENTS || unclosed('(', ')') > MAX_DEPTH || unclosed('{', '}') > MAX_DEPTH;
}

function changeDir(scope: Scope, target: Word | undefined): void {
  const from = scope.dir;
  if (target?.text === '-') scope.dir = scope.previous;
  else scope.dir = !target || target.dynamic ? '.' : resolvePath(from, target.text);
  if (scope.dir.length > MAX_VALUE_LENGTH) scope.dir = '.';
  scope.previous = from;
  if (scope.lookUp) assign(scope, 'OLDPWD', { text: from, dynamic: !isRooted(from) });
  assign(scope, 'PWD', { text: scope.dir, dynamic: !isRooted(scope.dir) });
}

/** A value that is dynamic itself is kept only for a caller that wants expansions looked up. */
function assign({ variables, lookUp }: Scope, name: string, value: Word | undefined): void {
  const fits = value && fullText(value).length <= MAX_VALUE_LENGTH && variables.size < MAX_VARIABLES;
  if (fits && (lookUp || !value.dynamic)) variables.set(name, value);
  else variables.delete(name);
}

const inSubshell = (place: Place): Place => ({
  ...place,
  scope: { ...place.scope, variables: new Map(place.scope.variables) },
});

function redirected(place: Place, redirects: readonly Redirection[]): Place {
  if (redirects.length === 0) return place;
  const result = { ...place, writes: [...place.writes], reads: [...place.reads] };
  for (const redirect of redirects) {
    if (redirect.type === 'HereDoc') {
      result.input += redirect.body.text;
      continue;
    }
    const target = redirect.target ? wordValue(redirect.target, place.scope).text : '';
    if (redirect.type === 'HereString') result.input += target;
    else if (redirect.operator === '<') result.reads.push(resolvePath(place.scope.dir, target));
    else if (!/^(?:\d+|-|\/dev\/(?:std\w+|tty))$/.test(target)) {
      const { descriptor } = redirect;
      result.captured ||= !descriptor || (descriptor.type === 'FileDescriptor' && descriptor.value === 1);
      if (target !== '/dev/null') result.writes.push(resolvePath(place.scope.dir, target));
    }
  }
  return result;
}

/** The words of a command. What it assigns goes into the scope. */
function wordsOf(node: Command, scope: Scope): Word[] {
  const typed = node.name ? wordValues(node.name, scope) : [];
  for (const part of node.name ? node.args : node.prefix) {
    if (part.type === 'Word') for (const word of wordValues(part, scope)) typed.push(word);
    else if (part.type === 'Assignment') {
      const value = part.value.type === 'Word' && !part.append ? wordValue(part.value, scope) : undefined;
      assign(scope, part.name, value);
      const exports = value && typed[0]?.text === 'export' && Object.keys(scope.exported ?? {}).length < MAX_VARIABLES;
      if (exports) scope.exported = { ...scope.exported, [part.name]: value };
    }
  }
  return typed;
}

/** `wrappers` are the words in front of the program, among which `env` takes assignments. */
function environmentOf(node: Command, wrappers: Word[], scope: Scope): SimpleCommand['env'] {
  const set: [string, Word][] = [];
  for (const part of node.prefix)
    if (part.type === 'Assignment' && part.value.type === 'Word') set.push([part.name, wordValue(part.value, scope)]);
  for (const { text, dynamic } of wrappers) {
    const [, name, value = ''] = /^(\w+)=(.*)/s.exec(text) ?? [];
    if (name) set.push([name, { text: value, dynamic }]);
  }
  return set.length > 0 ? { ...scope.exported, ...Object.fromEntries(set.slice(0, MAX_VARIABLES)) } : scope.exported;
}

class Walk {
  readonly commands: SimpleCommand[] = [];
  complete = true;
  private depth = 0;
  private readonly functions = new Map<string, { body: SyntaxNode; source: string }>();
  /** Loops, functions and `bash -c` read text again. This allowance keeps the total linear in the input. */
  private allowance: number;

  constructor(length: number) {
    this.allowance = 20_000 + 8 * length;
  }

  script(source: string, place: Place): void {
    if (isTooTangled(source)) this.complete = false;
    else if (this.spend(source.length)) this.visit(parse(source), { ...place, source });
  }

  private spend(characters: number): boolean {
    this.allowance -= characters;
    this.complete &&= this.allowance >= 0;
    return this.allowance >= 0;
  }

  private visit(node: SyntaxNode, place: Place): void {
    if (++this.depth > MAX_DEPTH) this.complete = false;
    else if (this.spend(1)) this.enter(node, place);
    this.depth--;
  }

  private enter(node: SyntaxNode, outer: Place): void {
    let place = outer;
    switch (node.type) {
      case 'Command':
        this.command(node, place);
        return;
      case 'For':
        this.loop(node, place);
        return;
      case 'Function':
        this.functions.set(node.name.value, { body: node.body, source: place.source });
        return;
      case 'Pipeline':
        for (const [index, part] of node.commands.entries()) {
          this.visit(
            part,
            node.commands.length > 1 ? { ...inSubshell(place), piped: place.piped || index > 0 } : place,
          );
        }
        return;
      case 'Script':
        if (node.source !== undefined) place = { ...place, source: node.source };
        if (node.errors?.length && this.mended(node, place)) return;
        break;
      case 'Statement':
        if (node.background) place = { ...inSubshell(place), background: true };
        break;
      case 'Redirected':
        place = redirected(place, node.redirects);
        break;
      case 'Subshell':
        place = inSubshell(place);
        break;
      case 'CommandExpansion':
      case 'ProcessSubstitution':
        place = { ...inSubshell(place), captured: true, writes: [], reads: [], input: '' };
        break;
    }
    forEachChild(node, (child) => this.visit(child, place));
  }

  /** Reads a script again if a glob of zsh is what the parser stumbled over. */
  private mended({ pos, end, errors }: ParsedScript, place: Place): boolean {
    const source = withGroupEscaped(place.source.slice(pos, end), (errors?.[0]?.pos ?? 0) - pos);
    const affordable = source !== undefined && source.length < this.allowance / 2;
    if (affordable) this.script(source, place);
    else this.complete = false;
    return affordable;
  }

  /** A short list of known values is unrolled, so that the body's `$name` is known too. */
  private loop(node: For, place: Place): void {
    for (const word of node.wordlist ?? []) this.visit(word, place);
    const values = (node.wordlist ?? []).flatMap((word) => wordValues(word, place.scope));
    const size = (node.end - node.pos) * values.length;
    const unroll = values.length > 0 && values.length <= MAX_LOOP_VALUES && size < this.allowance / 2;
    if (unroll) this.spend(size);
    for (const value of unroll ? values : [undefined]) {
      assign(place.scope, node.name.value, value);
      this.visit(node.body, place);
    }
  }

  private command(node: Command, outer: Place): void {
    const text = outer.source.slice(node.pos, node.end);
    // Substitutions in its words and here-documents run first.
    if (/[$`(]|<</.test(text)) forEachChild(node, (child) => this.visit(child, outer));
    const { scope } = outer;
    const typed = wordsOf(node, scope);
    let place = redirected(outer, node.redirects);
    if (typed.length === 0 && place.writes.length === outer.writes.length) return;

    const { words, dirs, script } = unwrap(typed);
    const [name = { text: '', dynamic: false }, ...args] = words;
    const program = programName(name.text);
    if (dirs.length > 0) place = inSubshell(place);
    for (const dir of dirs) changeDir(place.scope, dir);

    const env = environmentOf(node, typed.slice(0, typed.length - words.length), scope);
    const code = script?.text ?? (isShell(program) && place.input);
    const defined = this.functions.get(name.text);
    if (code) {
      const inner = inSubshell(place);
      inner.scope.exported = env;
      this.script(code, { ...inner, input: '' });
    } else if (defined) {
      if (this.spend(defined.body.end - defined.body.pos))
        this.visit(defined.body, { ...place, source: defined.source });
    } else {
      const { piped, captured, background, writes, reads, input } = place;
      this.commands.push({
        program,
        name,
        args,
        dir: place.scope.dir,
        writes,
        reads,
        input,
        piped,
        captured,
        background,
        text,
        ...(env && { env }),
      });
      const target = args.find((arg) => !/^-./.test(arg.text));
      if (program === 'cd' || program === 'pushd') changeDir(scope, target);
      else if (program === 'popd') changeDir(scope, { text: '-', dynamic: false });
    }
  }
}
