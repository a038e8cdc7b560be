import { groupBy } from '../../lib/text/lists.ts';
import { withoutLabels } from '../calls/refused-words.ts';
import type { Incident } from '../incidents/incident.ts';
import { hookGroups } from './hook-causes.ts';

/** One of the commonest kind of command, and how many are of that kind. */
interface Commonest {
  command: string;
  /** Its words that some of the others lack. */
  varying: string[];
  count: number;
  sessions: number;
}

/** The incidents that have one cause, with what they have in common. */
export interface Cause {
  kind: Incident['kind'];
  subject: string;
  key: string;
  first: Incident;
  incidents: Incident[];
  sessions: number;
  /** The commonest message, without its labels. */
  message: string;
  /** The commonest first. */
  sources: string[];
  words: string[];
  guided: number;
  recovered: number | null;
  recovery: Commonest | null;
  remedy: Commonest | null;
  /** The commonest file that taught it, and the incidents that came after any file did. */
  taught: { path: string; text: string; count: number } | null;
}

/** The items in groups, the largest group first. */
const commonestFirst = <Item>(items: Item[], keyOf: (item: Item) => string): Item[][] =>
  [...groupBy(items, keyOf).values()].sort((a, b) => b.length - a.length);

const sessionsOf = (incidents: Incident[]) => new Set(incidents.map(({ row }) => row.session)).size;
const byFrequency = (texts: string[]) => commonestFirst(texts, String).flatMap(([text]) => text ?? []);

/** Commands are of one kind when they have the same opening words and the same flags. */
function shapeOf(command: string): string {
  const words = command.split(' ');
  const opening = words.slice(0, 3).filter((word) => /^[a-z][\w-]*$/i.test(word));
  return [...opening, ...words.filter((word) => word.startsWith('-')).sort()].join(' ');
}

function commonestCommand(incidents: Incident[], which: 'recovery' | 'remedy'): Commonest | null {
  const [same = []] = commonestFirst(
    incidents.filter((incident) => incident[which]),
    // What stands in for a missing program is all opening words.
    ({ kind, [which]: command }) =>
      (kind === 'not-found' && which === 'remedy' ? command : shapeOf(command ?? '')) ?? '',
  );
  const [command] = byFrequency(same.map((incident) => incident[which] ?? '').sort((a, b) => a.length - b.length));
  if (!command) return null;
  const others = same.map((incident) => new Set(incident[which]?.split(/[ ="']/)));
  const varying = command.split(/[ ="']/).filter((word) => others.some((words) => !words.has(word)));
  return { command, varying, count: same.length, sessions: sessionsOf(same) };
}

function taughtOf(incidents: Incident[]): Cause['taught'] {
  const lessons = incidents.flatMap(({ row }) => row.taught ?? []);
  const lesson = commonestFirst(lessons, ({ path }) => path)[0]?.[0];
  return lesson ? { path: lesson.path, text: lesson.text, count: lessons.length } : null;
}

export function causesOf(all: Incident[]): Cause[] {
  const hookGroupOf = hookGroups(all);
  const groupOf = (incident: Incident) => (incident.ofHook ? hookGroupOf(incident) : incident);
  const groups = groupBy(all, (incident) => {
    const { subject, cause } = groupOf(incident);
    return `${incident.kind}\n${subject}\n${cause}`;
  });
  return [...groups].flatMap(([key, incidents]) => {
    const [first] = incidents;
    if (!first) return [];
    const worded = incidents.filter((incident) => incident.cause === groupOf(incident).cause);
    const isKnown = incidents.some(({ recovery, unsettled }) => recovery !== undefined && !unsettled);
    return {
      kind: first.kind,
      subject: groupOf(first).subject,
      key,
      first,
      incidents,
      sessions: sessionsOf(incidents),
      message: withoutLabels(byFrequency(worded.map(({ row }) => row.outcome))[0] ?? '').replace(/\s+[│|]$/, ''),
      sources: byFrequency(incidents.map(({ source }) => source)),
      words: byFrequency(incidents.flatMap(({ word }) => word ?? [])),
      guided: incidents.filter(({ guided }) => guided).length,
      recovered: isKnown ? incidents.filter(({ recovery, unsettled }) => recovery && !unsettled).length : null,
      recovery: commonestCommand(incidents, 'recovery'),
      remedy: commonestCommand(incidents, 'remedy'),
      taught: taughtOf(incidents),
    };
  });
}
