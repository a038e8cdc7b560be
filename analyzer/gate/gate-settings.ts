import { isObject } from '../../lib/files/json.ts';
import { shellWord } from '../../lib/shell/quote.ts';
import { mask } from '../../lib/text/mask.ts';
import { oneLine } from '../../lib/text/printable.ts';
import type { Analysis } from '../analysis.ts';

/** All that decides what a gate looks for. With other settings, an offender of a baseline could get worse unseen. */
export interface GateSettings {
  hints: boolean;
  markers: string[];
  window: number;
  /** In the form that `--expect` takes. */
  expect: string[];
  maxRepeat: number;
  /** Null where compliance is not checked. */
  minCompliance: number | null;
  minShowings: number | null;
}

const isNumber = (value: unknown) => typeof value === 'number';
const isNumberOrNull = (value: unknown) => value === null || isNumber(value);
const isTexts = (value: unknown) => Array.isArray(value) && value.every((each) => typeof each === 'string');

const SETTINGS: Record<keyof GateSettings, { flag: string; isValid(value: unknown): boolean }> = {
  hints: { flag: '--hints', isValid: (value) => typeof value === 'boolean' },
  markers: { flag: '--marker', isValid: isTexts },
  window: { flag: '--window', isValid: isNumber },
  expect: { flag: '--expect', isValid: isTexts },
  maxRepeat: { flag: '--max-repeat', isValid: isNumber },
  minCompliance: { flag: '--min-compliance', isValid: isNumberOrNull },
  minShowings: { flag: '--min-showings', isValid: isNumberOrNull },
};
const KEYS = Object.keys(SETTINGS) as (keyof GateSettings)[];

export const isGateSettings = (value: unknown): value is GateSettings =>
  isObject(value) && KEYS.every((key) => SETTINGS[key].isValid(value[key]));

export function gateSettingsOf(
  { hints, markers, window, expect = [] }: Analysis['settings'],
  { maxRepeat, minCompliance, minShowings }: { maxRepeat: number; minCompliance?: number; minShowings: number },
): GateSettings {
  return {
    hints,
    markers: [...new Set(markers)].sort(),
    window,
    // A baseline is committed, and a command can hold a credential.
    expect: [...new Set(expect.map(({ line, command }) => mask(`${line} => ${command}`)))],
    maxRepeat,
    // 57% and 0.57 differ in their last bit.
    minCompliance: minCompliance === undefined ? null : Number(minCompliance.toFixed(6)),
    minShowings: minCompliance === undefined ? null : minShowings,
  };
}

function asFlag(settings: GateSettings, key: keyof GateSettings): string {
  const { flag } = SETTINGS[key];
  const values = [settings[key]].flat().filter((value) => value !== null && value !== false);
  const words = values.map((value) => (value === true ? flag : `${flag} ${shellWord(String(value))}`));
  return oneLine(words.join(' ')) || `no ${flag}`;
}

/** How the settings of a baseline differ from those of a run, as the start of a sentence. Undefined when they do not. */
export function mismatchOf(made: GateSettings, now: GateSettings): string | undefined {
  const differing = KEYS.filter((key) => JSON.stringify(made[key]) !== JSON.stringify(now[key]));
  if (differing.length === 0) return undefined;
  const [was, is] = [made, now].map((settings) => differing.map((key) => asFlag(settings, key)).join(' and '));
  return `The baseline was made with ${was}, and this run has ${is}`;
}
