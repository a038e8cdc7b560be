// One broken hook fails at several events, and the host often records a run without its command or its words.
import { groupBy } from '../../lib/text/lists.ts';
import { NOT_FOUND } from '../calls/complaints.ts';
import { hookName } from '../calls/hook-name.ts';
import type { Incident } from '../incidents/incident.ts';

export const isUnnamed = ({ subject, source }: Incident): boolean => subject === source;

/** For each group of `known` incidents that agree on a value, that value. */
function agreed(known: Incident[], keyOf: (each: Incident) => string, valueFor: (each: Incident) => string) {
  const values = [...groupBy(known, keyOf)].map(([key, same]) => [key, new Set(same.map(valueFor))] as const);
  return new Map(values.flatMap(([key, [only, ...others]]) => (only && others.length === 0 ? [[key, only]] : [])));
}

/**
 * Hooks that miss one program have one fault. A run that the host gives no name goes with the one named hook that has
 * the same fault, if there is just one.
 */
export function hookGroups(all: Incident[]): (incident: Incident) => { subject: string; cause: string } {
  const ofHooks = all.filter(({ ofHook }) => ofHook);
  const hookOf = ({ subject, source }: Incident) => `${source}\n${subject}`;
  const missing = agreed(
    ofHooks.filter(({ cause }) => NOT_FOUND.test(cause)),
    hookOf,
    ({ cause }) => cause,
  );
  // The shell's code for a missing program, where its words were lost.
  const causeOf = (each: Incident) => (each.row.outcome === 'exit code 127' && missing.get(hookOf(each))) || each.cause;
  // Words that name what is missing tell of one fault at whichever event.
  const faultOf = (each: Incident) => [each.kind, causeOf(each), NOT_FOUND.test(causeOf(each)) || each.source].join();
  const labelOf = ({ subject }: Incident) => hookName(subject).label;
  const named = ofHooks.filter((each) => !isUnnamed(each));
  const onlyLabel = agreed(named, faultOf, labelOf);
  const missingFrom = groupBy(
    named.filter((each) => NOT_FOUND.test(causeOf(each))),
    faultOf,
  );
  const sharedLabel = new Map([...missingFrom].map(([fault, same]) => [fault, sharedOpening(same.map(labelOf))]));
  return (each) => ({
    subject:
      sharedLabel.get(faultOf(each)) ||
      (isUnnamed(each) ? (onlyLabel.get(faultOf(each)) ?? each.source) : labelOf(each)),
    cause: causeOf(each),
  });
}

/** The words with which all these labels open. */
function sharedOpening(labels: string[]): string {
  const [first = [], ...others] = [...new Set(labels)].map((label) => label.split(' '));
  const differs = first.findIndex((word, at) => others.some((other) => other[at] !== word));
  return first.slice(0, differs < 0 ? undefined : differs).join(' ');
}
