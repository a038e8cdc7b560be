import { type Command, type For, forEachChild, type ParsedScript, parse, type SyntaxNode } from 'unbash';
import type { CommandLine, SimpleCommand, Word } from './command.ts';
import {
  assign,
  changeDir,
  inSubshell,
  MAX_VARIABLES,
  type Place,
  redirected,
  type Scope,
  withSource,
} from './place.ts';
import { addWordValues, wordValue } from './words.ts';
import { isShell, programName, unwrap } from './wrappers.ts';
import { withGroupEscaped } from './zsh.ts';

export const MAX_COMMAND_LENGTH = 1_000_000;
const MAX_DEPTH = 100;
const MAX_LOOP_VALUES = 32;
const MAX_HERE_DOCUMENTS = 1000;

/** Gives the value of an expansion, as typed, that is met in `dir` after the `earlier` commands. */
export type LookUp = (expansion: string, dir: string, earlier: SimpleCommand[]) => string | undefined;

/** Lists the simple commands that a command line would run. Nothing is run, and the disk is not read. */
export function parseCommandLine(text: string, cwd = '.', lookUp?: LookUp): CommandLine {
  if (text.length > MAX_COMMAND_LENGTH) return { commands: [], endDir: cwd, complete: false };
  const walk = new Walk(text.length);
  const scope: Scope = {
    dir: '.',
    previous: '.',
    variables: new Map(),
    exported: undefined,
    lookUp: lookUp && ((expansion, dir) => lookUp(expansion, dir, walk.commands)),
  };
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
  const isUnclosed = (opener: string, closer: string) =>
    count(`$${opener}`) > MAX_DEPTH && count(opener) - count(closer) > MAX_DEPTH;
  return count('<<') > MAX_HERE_DOCUMENTS || isUnclosed('(', ')') || isUnclosed('{', '}');
}

/** The words of a command. What it assigns goes into the scope. */
function wordsOf(node: Command, scope: Scope): Word[] {
  const typed: Word[] = [];
  if (node.name) addWordValues(typed, node.name, scope);
  for (const part of node.name ? node.args : node.prefix) {
    if (part.type === 'Word') addWordValues(typed, part, scope);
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
  if (node.prefix.length + wrappers.length === 0) return scope.exported;
  const set: [string, Word][] = [];
  for (const part of node.prefix)
    if (part.type === 'Assignment' && part.value.type === 'Word') set.push([part.name, wordValue(part.value, scope)]);
  for (const { text, dynamic } of wrappers) {
    const [, name, value = ''] = /^(\w+)=(.*)/s.exec(text) ?? [];
    if (name) set.push([name, { text: value, dynamic }]);
  }
  return set.length > 0 ? { ...scope.exported, ...Object.fromEntries(set.slice(0, MAX_VARIABLES)) } : scope.exported;
}

const isOperand = ({ text }: Word) => !/^-./.test(text);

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
    else if (this.spend(source.length)) this.visit(parse(source), withSource(place, source));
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
        this.pipeline(node.commands, place);
        return;
      case 'Script':
        if (node.source !== undefined) place = withSource(place, node.source);
        if (node.errors?.length && this.mended(node, place)) return;
        break;
      case 'Statement':
        if (node.background) place = Object.assign(inSubshell(place), { background: true });
        break;
      case 'Redirected':
        place = redirected(place, node.redirects);
        break;
      case 'Subshell':
        place = inSubshell(place);
        break;
      case 'CommandExpansion':
      case 'ProcessSubstitution':
        place = Object.assign(inSubshell(place), { captured: true, writes: [], reads: [], input: '' });
        break;
    }
    forEachChild(node, (child) => this.visit(child, place));
  }

  private pipeline(parts: readonly SyntaxNode[], outer: Place): void {
    for (const part of parts) {
      const place = parts.length > 1 ? inSubshell(outer) : outer;
      place.piped ||= part !== parts[0];
      this.visit(part, place);
    }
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
    const values: Word[] = [];
    for (const word of node.wordlist ?? []) addWordValues(values, word, place.scope);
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
    const name = words[0] ?? { text: '', dynamic: false };
    const args = words.slice(1);
    const program = programName(name.text);
    if (dirs.length > 0) place = inSubshell(place);
    for (const dir of dirs) changeDir(place.scope, dir);

    const env = environmentOf(node, typed.slice(0, typed.length - words.length), scope);
    const code = script?.text ?? (isShell(program) && place.input);
    const defined = this.functions.get(name.text);
    if (code) {
      const inner = inSubshell(place);
      inner.scope.exported = env;
      inner.input = '';
      this.script(code, inner);
    } else if (defined) {
      if (this.spend(defined.body.end - defined.body.pos)) this.visit(defined.body, withSource(place, defined.source));
    } else {
      const { piped, captured, background, writes, reads, input } = place;
      const command: SimpleCommand = {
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
      };
      if (env) command.env = env;
      this.commands.push(command);
      if (program === 'cd' || program === 'pushd') changeDir(scope, args.find(isOperand));
      else if (program === 'popd') changeDir(scope, { text: '-', dynamic: false });
    }
  }
}
