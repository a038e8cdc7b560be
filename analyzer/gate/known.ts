// Which entries of a baseline speak of a line. An id changes with the rules that make it, so the text counts too.
import { mask } from '../../lib/text/mask.ts';
import { clip, oneLine } from '../../lib/text/printable.ts';
import { rateOf } from '../figures.ts';
import { patternOf } from '../lines/identity.ts';
import type { Allowance, Baseline } from './baseline.ts';

export interface Named {
  id: string;
  source: string;
  text: string;
  template?: string | undefined;
}

export const storedPattern = ({ text, template = text }: Pick<Named, 'text' | 'template'>): string =>
  clip(oneLine(mask(patternOf(template))), 120);

export const entryKey = (id: string, scenario: string | undefined): string => (scenario ? `${scenario}/${id}` : id);

const SLOT = /<[^<>]+>/;

/** Whether `word` is `slotted`, with some value in the place of its slot. */
function fills(word: string, slotted: string): boolean {
  const [before = '', ...rest] = slotted.split(SLOT);
  const after = rest.at(-1);
  if (after === undefined) return false;
  return word.length > before.length + after.length && word.startsWith(before) && word.endsWith(after);
}

/** Whether two stored patterns can be one line. A slot on either side stands for any one word. */
export function isSameText(one: string, other: string): boolean {
  const [a = [], b = []] = [one, other].map((pattern) => pattern.split(' '));
  for (let at = 0; at < Math.max(a.length, b.length); at++) {
    const [ours, theirs] = [a[at], b[at]];
    if (ours === undefined || theirs === undefined) return false;
    const isCutHere = (at === a.length - 1 && ours.endsWith('…')) || (at === b.length - 1 && theirs.endsWith('…'));
    if (isCutHere && at > 0) return true;
    if (ours !== theirs && !fills(ours, theirs) && !fills(theirs, ours)) return false;
  }
  return true;
}

/** The most lenient of several entries, as where each name in one template had its own. */
function mostLenient(entries: Allowance[]): Allowance | undefined {
  const [first] = entries;
  if (!first) return undefined;
  const runs = entries.flatMap(({ longestRun }) => longestRun ?? []);
  const [compliance] = entries.flatMap((entry) => entry.compliance ?? []).sort((a, b) => rateOf(a) - rateOf(b));
  const all = (key: 'unsatisfiable' | 'rehearsal') => entries.flatMap((entry) => entry[key] ?? []).join(' ');
  return {
    ...first,
    longestRun: runs.length > 0 ? Math.max(...runs) : undefined,
    compliance,
    unsatisfiable: all('unsatisfiable'),
    rehearsal: all('rehearsal'),
  };
}

export interface Known {
  /** The keys of the entries. */
  keys: string[];
  allowance: Allowance | undefined;
}

/** What a baseline allows `subject` in a scenario. `lines` are all that were found with it. */
export function knownOf(subject: Named, scenario: string, lines: Named[], baseline: Baseline | undefined): Known {
  const hasText = (line: Named, { pattern = '' }: Allowance) =>
    [storedPattern(line), storedPattern({ text: line.text })].some((each) => isSameText(each, pattern));
  const entries = Object.entries(baseline?.lines ?? {}).filter(([key, entry]) => {
    if (entry.scenario !== undefined && entry.scenario !== scenario) return false;
    if (key === entryKey(subject.id, entry.scenario)) return true;
    if (!hasText(subject, entry)) return false;
    // While the entry's own source still prints this text, the entry is no excuse for another.
    return (
      entry.source === subject.source || !lines.some((line) => line.source === entry.source && hasText(line, entry))
    );
  });
  return { keys: entries.map(([key]) => key), allowance: mostLenient(entries.map(([, entry]) => entry)) };
}
