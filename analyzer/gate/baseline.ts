import { existsSync } from 'node:fs';
import { readText } from '../../lib/files/encoding.ts';
import { isObject } from '../../lib/files/json.ts';
import { causeOf, UserError } from '../../lib/text/user-error.ts';
import type { Fraction } from '../analysis.ts';
import { type GateSettings, isGateSettings } from './gate-settings.ts';

const BASELINE_VERSION = 1;
const KIND = 'nextline-baseline';

/** What one known offender is allowed. `pattern` is its text without paths and numbers. */
export interface Allowance {
  /** In a rehearsal's baseline, the one scenario in which it is allowed. */
  scenario?: string;
  source: string;
  pattern: string;
  longestRun?: number;
  unsatisfiable?: string;
  compliance?: Fraction;
  /** The ways in which a rehearsal may fail, with a space between them. */
  rehearsal?: string;
}

export interface Baseline {
  kind: typeof KIND;
  version: typeof BASELINE_VERSION;
  /** What it was made with. Release 0.1 did not record it. */
  settings?: GateSettings;
  /** By line id, behind its scenario if it has one, with `overall` for the compliance of all lines together. */
  lines: Record<string, Allowance>;
}

export function baselineOf(allowances: Map<string, Allowance>, settings: GateSettings): Baseline {
  return { kind: KIND, version: BASELINE_VERSION, settings, lines: Object.fromEntries(allowances) };
}

/** Sorted, with one offender to a line, so that a change makes a small diff. */
export function baselineText({ kind, version, settings, lines }: Baseline): string {
  const rows = Object.keys(lines)
    .sort()
    .map((id) => `    ${JSON.stringify(id)}: ${JSON.stringify(lines[id])}`);
  const keys = [
    `"kind": "${kind}"`,
    `"version": ${version}`,
    ...(settings ? [`"settings": ${JSON.stringify(settings)}`] : []),
    `"lines": {${rows.length > 0 ? `\n${rows.join(',\n')}\n  ` : ''}}`,
  ];
  return `{\n  ${keys.join(',\n  ')}\n}\n`;
}

function isAllowance(value: unknown): boolean {
  if (!isObject(value)) return false;
  const { source, longestRun = 0, unsatisfiable = '', rehearsal = '', compliance = { followed: 0, of: 1 } } = value;
  const { pattern = '', scenario = '' } = value;
  const isFraction = isObject(compliance) && Number.isInteger(compliance.followed) && Number(compliance.of) > 0;
  const areTexts = [source, pattern, scenario, unsatisfiable, rehearsal].every((each) => typeof each === 'string');
  return areTexts && Number.isInteger(longestRun) && isFraction;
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
  const { version, settings } = value;
  if (typeof version === 'number' && version > BASELINE_VERSION)
    throw fault(
      `it is of version ${version}, and this nextline reads version ${BASELINE_VERSION}`,
      'Upgrade nextline.',
    );
  if (version !== BASELINE_VERSION) throw fault(`its "version" must be the number ${BASELINE_VERSION}`);
  if (settings !== undefined && !isGateSettings(settings)) throw fault('its "settings" are malformed');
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
