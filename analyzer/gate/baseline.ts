import { existsSync } from 'node:fs';
import { readText } from '../../files/encoding.ts';
import { isObject } from '../../files/json.ts';
import { causeOf, UserError } from '../../text/user-error.ts';
import type { Fraction } from '../analysis.ts';

const BASELINE_VERSION = 1;
const KIND = 'nextline-baseline';

/** What one known offender is allowed. `pattern` is there only for the person who reads the diff. */
export interface Allowance {
  source: string;
  pattern: string;
  longestRun?: number;
  unsatisfiable?: string;
  compliance?: Fraction;
}

export interface Baseline {
  kind: typeof KIND;
  version: typeof BASELINE_VERSION;
  /** By line id, with `overall` for the compliance of all lines together. */
  lines: Record<string, Allowance>;
}

export function baselineOf(allowances: Map<string, Allowance>): Baseline {
  return { kind: KIND, version: BASELINE_VERSION, lines: Object.fromEntries(allowances) };
}

/** Sorted, with one offender to a line, so that a change makes a small diff. */
export function baselineText({ kind, version, lines }: Baseline): string {
  const rows = Object.keys(lines)
    .sort()
    .map((id) => `    ${JSON.stringify(id)}: ${JSON.stringify(lines[id])}`);
  return `{\n  "kind": "${kind}",\n  "version": ${version},\n  "lines": {${rows.length > 0 ? `\n${rows.join(',\n')}\n  ` : ''}}\n}\n`;
}

function isAllowance(value: unknown): boolean {
  if (!isObject(value)) return false;
  const { longestRun = 0, unsatisfiable = '', compliance = { followed: 0, of: 1 } } = value;
  const isFraction = isObject(compliance) && Number.isInteger(compliance.followed) && Number(compliance.of) > 0;
  return (
    typeof value.source === 'string' && Number.isInteger(longestRun) && typeof unsatisfiable === 'string' && isFraction
  );
}

/** `name` is what the user called the file. */
export function readBaseline(path: string, name = path): Baseline {
  const fault = (cause: string, fix = 'Restore it, or write it with --update-baseline.') =>
    new UserError(`Cannot use the baseline ${name}: ${cause}. ${fix}`);
  let value: unknown;
  try {
    value = JSON.parse(readText(path));
  } catch (error) {
    throw fault(error instanceof SyntaxError ? 'it is not valid JSON' : causeOf(error));
  }
  if (!isObject(value) || value.kind !== KIND) throw fault('it is not a nextline baseline', 'Check the path.');
  if (value.version !== BASELINE_VERSION)
    throw fault(`it is of version ${value.version}, not ${BASELINE_VERSION}`, 'Upgrade nextline.');
  const wrong = isObject(value.lines)
    ? Object.entries(value.lines).find(([, entry]) => !isAllowance(entry))?.[0]
    : 'lines';
  if (wrong !== undefined) throw fault(`its entry "${wrong}" is malformed`);
  return value as unknown as Baseline;
}

/** A baseline may replace a damaged one, such as after a merge conflict, but no other file and no newer version. */
export function assertReplaceable(path: string, name: string): void {
  if (!existsSync(path)) return;
  let text: string;
  try {
    text = readText(path);
  } catch (error) {
    throw new UserError(`Cannot replace ${name}: ${causeOf(error)}. Give --baseline another path.`);
  }
  const version = Number(/"version":\s*(\d+)/.exec(text)?.[1] ?? BASELINE_VERSION);
  if (text.trim() && (!text.includes(KIND) || version > BASELINE_VERSION)) {
    throw new UserError(
      `${name} is not a baseline of this nextline version, so it is left as it is. Delete it, or give --baseline another path.`,
    );
  }
}
