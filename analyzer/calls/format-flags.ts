import { words } from '../../lib/text/words.ts';
import type { Argument } from './arguments.ts';
import type { Invocation } from './invocation.ts';

const FORMAT_SWITCHES = words('--json --jsonl --ndjson --yaml --toon --csv --plain --porcelain --pretty --no-color');
const FORMAT_OPTIONS = words('--format --output --output-format -o');
const FORMATS = words('json jsonl ndjson yaml toon csv tsv text plain table markdown md');

/** A command without the flags that only pick the format of its output. The same object where it has none. */
export function withoutFormat(invocation: Invocation): Invocation {
  const { args } = invocation;
  if (!args.some(({ text }) => FORMAT_SWITCHES.has(text) || FORMAT_OPTIONS.has(text))) return invocation;
  const picksFormat = (at: number) => FORMAT_OPTIONS.has(args[at]?.text ?? '') && FORMATS.has(args[at + 1]?.text ?? '');
  const isSwitch = (at: number) => FORMAT_SWITCHES.has(args[at]?.text ?? '');
  const kept = args.flatMap((arg, at): Argument | [] => {
    if (isSwitch(at) || picksFormat(at) || picksFormat(at - 1)) return [];
    if (!isSwitch(at - 1) || arg.role === 'flag') return arg;
    return arg.role === 'value' ? [] : { ...arg, role: 'operand' };
  });
  return kept.length === args.length ? invocation : { ...invocation, args: kept };
}
