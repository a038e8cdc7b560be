import type { SimpleCommand } from '../../lib/shell/command.ts';
import { words } from '../../lib/text/words.ts';

export interface Argument {
  text: string;
  /** `value` is bound by `=`, or follows a flag that is known to take one. `either` follows a flag that may or may not take a value, which only its program knows. */
  role: 'flag' | 'value' | 'either' | 'operand';
}

const SWITCHES = words(`-v -q -y -h --verbose --quiet --silent --yes --force --debug --help --version --dry-run --all
  --watch --web --global --frozen --offline --paginate`);
/** Switches where they stand before the verb. Behind it some take a value, as `gh pr view --json title` does. */
const LEADING_SWITCHES =
  words(`--json --yaml --plain --raw --pretty --porcelain --fast --quick --full --strict --ci --local
  --trace --headless --non-interactive`);
const VALUED = words('-R --repo --output --out --format --config --limit --jq --profile --port --timeout');
const ALIASES: Record<string, string> = { i: 'install', t: 'test', 'run-script': 'run' };

/** What the word after the last of `earlier` is. */
function roleAfter(earlier: Argument[], program: string, leading: boolean): Argument['role'] {
  const { text = '', role } = earlier.at(-1) ?? {};
  if (role !== 'flag' || SWITCHES.has(text) || text.startsWith('--no-')) return 'operand';
  if (leading && LEADING_SWITCHES.has(text)) return 'operand';
  return VALUED.has(text) || (program === 'gh' && text === '--json') ? 'value' : 'either';
}

export const isScriptRunner = (program: string): boolean => /^(?:npm|pnpm|yarn|bun)$/.test(program);

/** `npm run test`, `npm test` and `npm t` are one command, and so are `pnpm run x` and `pnpm x`. */
function withoutAliases(program: string, typed: string[]): string[] {
  // `cargo +nightly test` names a toolchain before its verb.
  if (program === 'cargo' && typed[0]?.startsWith('+')) return [...typed.slice(1), typed[0]];
  if (!isScriptRunner(program)) return typed;
  const isSilencer = (text: string, at: number) => at < 2 && /^(?:-s|--silent)$/.test(text);
  const [first, ...rest] = typed.filter((text, at) => !isSilencer(text, at));
  if (first === undefined) return typed;
  const verb = Object.hasOwn(ALIASES, first) ? (ALIASES[first] ?? first) : first;
  const implied = verb === 'run' && rest.length > 0 && (program !== 'npm' || /^(?:test|start)$/.test(rest[0] ?? ''));
  return implied ? rest : [verb, ...rest];
}

/** Adds the flags that a word spells, with any value that is bound to them. False where it spells none. */
function addFlags(result: Argument[], text: string): boolean {
  const bound = /^(--?[a-z][\w-]*)=(.*)$/is.exec(text) ?? /^(-[a-z])(\d+)$/i.exec(text);
  if (bound) result.push({ text: bound[1] ?? '', role: 'flag' }, { text: bound[2] ?? '', role: 'value' });
  else if (/^-[a-z]{2,3}$/i.test(text))
    for (const letter of text.slice(1)) result.push({ text: `-${letter}`, role: 'flag' });
  else if (/^--?[a-z]\S*$/i.test(text)) result.push({ text, role: 'flag' });
  else return false;
  return true;
}

/** One spelling for a command's arguments: `--a=b` is `--a b`, `-rf` is `-r -f`, and `-n5` is `-n 5`. */
export function argumentsOf({ program, args }: Pick<SimpleCommand, 'program' | 'args'>): Argument[] {
  const result: Argument[] = [];
  const typed = args.map((arg) => arg.text);
  let leading = true;
  for (const text of withoutAliases(program, typed)) {
    if (text === '--') continue;
    if (text.startsWith('-') && addFlags(result, text)) continue;
    const role = roleAfter(result, program, leading);
    leading &&= role !== 'operand';
    result.push({ text, role });
  }
  return result;
}
