import { type Argument, isScriptRunner } from './arguments.ts';
import { type Invocation, invocationOf } from './invocation.ts';
import { ANY, mayExpandTo, sameValue } from './values.ts';
import { ACTIONS, GROUPS } from './verb.ts';

/** An argument of an ask that a command lacked. `at` is its place in the ask, the same in each showing of a line. */
export interface Missing {
  at: number;
  label: string;
}

/** An operand of the ask. `otherwise` is what to call it when it is missing. */
interface Operand {
  text: string;
  at: number;
  otherwise: string;
}

/** The command's arguments that no part of the ask has taken yet. */
type Left = (Argument | undefined)[];
type Same = (asked: string, typed: Argument) => boolean;

const isShort = (flag: string) => !flag.startsWith('--');
const label = (text: string) => text.replaceAll(ANY, '<…>');

function mayBeSame(ask: Invocation, ran: Invocation): boolean {
  if (ask.program !== ran.program || ask.help !== ran.help) return false;
  // A verb of a program is not the bare program, nor is its help the program's.
  if (ask.args.every(({ text }) => /^(?:--help|-h)$/.test(text))) return ran.verb.length === 0;
  // `npm run` lists the scripts, which `npm run build` does not.
  if (ask.args.length === 1 && GROUPS.has(ask.verb[0] ?? '') && ran.verb.length > 1) return false;
  // `reel task show` is no try at `reel task shelve`, though only one of these is a known subcommand.
  const second = ask.args[1];
  if (ran.verb.length === 2 && second?.role === 'operand' && ask.args[0]?.text === ran.verb[0])
    return !/^[a-z]+$/.test(second.text) || second.text === ran.verb[1];
  // `reel <film>` asks for a name, which a subcommand is not.
  return !(ask.args.every(({ text }) => text === ANY) && ran.verb.some((word) => ACTIONS.has(word)));
}

/**
 * Compares a command with the one that a line asked for. Undefined when another program or verb ran;
 * otherwise the ask's arguments that it lacked, so none when it did the ask.
 */
export function missingArguments(asked: Invocation, dirs: string[], command: Invocation): Missing[] | undefined {
  const ask = asProgram(asked, command.program);
  const ran = asProgram(command, ask.program);
  if (!mayBeSame(ask, ran)) return undefined;
  // In `reel --xyz strip demo`, only the other command shows that "strip" is the verb and no value.
  const opening = ask.args.find(({ role }) => role === 'either' || role === 'operand');
  const verb = opening?.text === ran.verb[0] && opening?.text !== ask.verb[0] ? ran.verb.slice(0, 1) : [...ask.verb];
  const left: Left = ran.args.map((arg) => ({ ...arg }));
  if (!takeVerb(verb, left)) return undefined;

  const same: Same = (asked, { text }) =>
    sameValue(asked, dirs, text, ran.command.dir) || mayExpandTo(asked, text, ran.command);
  const missing: Missing[] = [];
  const operands: Operand[] = [];
  const verbAt = new Set(ask.args.flatMap((arg, at) => (arg.text === verb[0] && verb.shift() ? [at] : [])));

  for (const [at, { text, role }] of ask.args.entries()) {
    if (role === 'operand' && !verbAt.has(at)) operands.push({ text, at, otherwise: text });
    if (role !== 'flag') continue;
    const next = verbAt.has(at + 1) ? undefined : ask.args[at + 1];
    const value = next?.role === 'value' || next?.role === 'either' ? next : undefined;
    if (value && takePair(text, value, ask.args, left, same)) continue;
    const lacked = takeSwitch(text, value, left);
    if (lacked) missing.push({ at, label: label(lacked) });
    else if (value) operands.push({ text: value.text, at, otherwise: `${text} ${value.text}` });
  }
  return [...missing, ...missingOperands(operands, left, same)];
}

/** Removes a flag with the value that was asked for. A short and a long flag with one literal value are the same. */
function takePair(flag: string, value: Argument, asked: Argument[], left: Left, same: Same): boolean {
  const isAlias = (other: string) =>
    isShort(other) !== isShort(flag) && !asked.some(({ text }) => text === other) && !value.text.includes(ANY);
  const at = left.findIndex((arg, index) => {
    const typed = left[index + 1];
    if (arg?.role !== 'flag' || !typed || typed.role === 'flag') return false;
    return (arg.text === flag || isAlias(arg.text)) && same(value.text, typed);
  });
  if (at >= 0) left.fill(undefined, at, at + 2);
  return at >= 0;
}

/** Removes a flag that takes no value, so that the word behind it is an operand. Else gives what is lacking. */
function takeSwitch(flag: string, value: Argument | undefined, left: Left): string | undefined {
  const at = left.findIndex((arg) => arg?.role === 'flag' && arg.text === flag);
  if (at < 0) return flag;
  const after = left[at + 1];
  if (value && (value.role === 'value' || after?.role === 'value' || after?.role === 'either'))
    return `${flag} ${value.text}`;
  left[at] = undefined;
  if (after?.role === 'either') after.role = 'operand';
  return undefined;
}

function missingOperands(operands: Operand[], left: Left, same: Same): Missing[] {
  // A word behind an extra flag is taken as an operand only where the command would otherwise have too few.
  const certain = left.filter((arg): arg is Argument => arg?.role === 'operand');
  const possible = left.filter((arg): arg is Argument => arg?.role === 'operand' || arg?.role === 'either');
  const typed = certain.length >= operands.length ? certain : possible;
  const firstCertain = typed.findIndex((arg) => arg.role === 'operand');
  const missing: Missing[] = [];
  let from = 0;
  for (const operand of operands) {
    // Flags that follow an operand come with their own values, so those fill no placeholder.
    const last = operand.text === ANY && firstCertain >= 0 ? firstCertain : typed.length;
    const found = typed.findIndex(
      (arg, index) => index >= from && (index < last || arg.role === 'operand') && same(operand.text, arg),
    );
    if (found < 0) missing.push({ at: operand.at, label: label(operand.otherwise) });
    else from = found + 1;
  }
  return missing;
}

/** `pnpm reel dev` and `npm run reel dev` are `reel dev`, where that is the program to compare with. */
export function asProgram(invocation: Invocation, program: string): Invocation {
  const { command } = invocation;
  if (command.program === program || !isScriptRunner(command.program)) return invocation;
  const start = command.args.findIndex(({ text }) => !/^(?:run|-s|--silent)$/.test(text));
  const [name, ...args] = command.args.slice(start);
  return name?.text === program ? invocationOf({ ...command, program, name, args }) : invocation;
}

/** Removes the verb's words, which must be the first operands. Values of flags may stand before them. */
function takeVerb(verb: string[], args: Left): boolean {
  return verb.every((word) => {
    const at = args.findIndex((arg) => arg?.role === 'operand' || (arg?.role === 'either' && arg.text === word));
    const found = args[at]?.text === word;
    if (found) args[at] = undefined;
    return found;
  });
}
