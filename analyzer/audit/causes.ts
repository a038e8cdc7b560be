import { groupBy } from '../../text/lists.ts';
import type { Incident } from './incident.ts';
import { withoutLabels } from './words.ts';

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
  /** The commonest kind of command that then worked, and how often it did. */
  recovery: { command: string; count: number } | null;
  /** The commonest file that taught it, and the incidents that came after any file did. */
  taught: { path: string; text: string; count: number } | null;
}

/** The items in groups, the largest group first. */
export const commonestFirst = <Item>(items: Item[], keyOf: (item: Item) => string): Item[][] =>
  [...groupBy(items, keyOf).values()].sort((a, b) => b.length - a.length);

const byFrequency = (texts: string[]) => commonestFirst(texts, String).flatMap(([text]) => text ?? []);

/** Commands are of one kind when they have the same opening words and the same flags. */
function shapeOf(command: string): string {
  const words = command.split(' ');
  const opening = words.slice(0, 3).filter((word) => /^[a-z][\w-]*$/i.test(word));
  return [...opening, ...words.filter((word) => word.startsWith('-')).sort()].join(' ');
}

function recoveryOf(incidents: Incident[]): Cause['recovery'] {
  const [commonest = []] = commonestFirst(
    incidents.flatMap(({ recovery }) => recovery ?? []),
    shapeOf,
  );
  const [command] = byFrequency(commonest.sort((a, b) => a.length - b.length));
  return command ? { command, count: commonest.length } : null;
}

function taughtOf(incidents: Incident[]): Cause['taught'] {
  const lessons = incidents.flatMap(({ row }) => row.taught ?? []);
  const lesson = commonestFirst(lessons, ({ path }) => path)[0]?.[0];
  return lesson ? { path: lesson.path, text: lesson.text, count: lessons.length } : null;
}

/** `subjectOf` names what an incident is about, where several subjects are one thing. */
export function causesOf(all: Incident[], subjectOf: (incident: Incident) => string): Cause[] {
  const groups = groupBy(all, (incident) => `${incident.kind}\n${subjectOf(incident)}\n${incident.cause}`);
  return [...groups].flatMap(([key, incidents]) => {
    const [first] = incidents;
    if (!first) return [];
    const isKnown = incidents.some(({ recovery }) => recovery !== undefined);
    return {
      kind: first.kind,
      subject: subjectOf(first),
      key,
      first,
      incidents,
      sessions: new Set(incidents.map(({ row }) => row.session)).size,
      message: withoutLabels(byFrequency(incidents.map(({ row }) => row.outcome))[0] ?? ''),
      sources: byFrequency(incidents.map(({ source }) => source)),
      words: byFrequency(incidents.flatMap(({ word }) => word ?? [])),
      guided: incidents.filter(({ guided }) => guided).length,
      recovered: isKnown ? incidents.filter(({ recovery }) => recovery).length : null,
      recovery: recoveryOf(incidents),
      taught: taughtOf(incidents),
    };
  });
}
