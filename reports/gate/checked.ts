// What every format of a gate's report says.
import { placeOf } from '../../analyzer/figures.ts';
import type { Gate, Outcome } from '../../analyzer/gate/check.ts';

export interface Checked {
  gate: Gate;
  /** The command that would accept the failures in a baseline. */
  accept?: string | undefined;
  /** The command that would accept the differences from the snapshot. */
  acceptSnapshot?: string | undefined;
  /** Scenarios were played, and there is no snapshot to hold them to. */
  lacksSnapshot?: boolean;
}

export const having = ({ outcomes }: Gate, ...statuses: Outcome['status'][]): Outcome[] =>
  outcomes.filter(({ status }) => statuses.includes(status));

export const excusedIn = (gate: Gate): Outcome[] => having(gate, 'known', 'exempt', 'dismissed');

export const acceptOf = ({ rule }: Outcome, { accept, acceptSnapshot }: Checked): string | undefined =>
  rule === 'snapshot' ? acceptSnapshot : accept;

/** The commands that would accept the failures, each behind its sentence. */
export function waysToAccept({ gate, accept, acceptSnapshot, lacksSnapshot }: Checked) {
  const failed = having(gate, 'failed');
  const way = (isDue: boolean, sentence: string, command?: string) =>
    isDue && command ? { sentence, command } : undefined;
  const differences = failed.filter(({ rule }) => rule === 'snapshot').length;
  return {
    baseline: way(
      failed.length > differences,
      'To accept these faults, and fail only on what is new or worse:',
      accept,
    ),
    snapshot: way(differences > 0, 'If the lines are right as they are now, renew the snapshot:', acceptSnapshot),
    firstSnapshot: way(
      gate.passed && lacksSnapshot === true,
      'With no snapshot, a line that changes or goes missing passes.',
      acceptSnapshot,
    ),
  };
}

/** The line that an outcome is about. Undefined where its message says all. */
export const lineOf = ({ rule, source, text }: Outcome): string | undefined =>
  rule === 'snapshot' || source === 'rehearsal' ? undefined : text;

/** A failure in full, one part to a row. */
export function failureDetail(outcome: Outcome, checked: Checked): string {
  const { message, diff = [], place, fix } = outcome;
  const [line, accept] = [lineOf(outcome), acceptOf(outcome, checked)];
  return [
    message,
    line && `The line: ${line}`,
    ...diff,
    placeOf(place),
    `Try: ${fix}`,
    accept && `To accept it: ${accept}`,
  ]
    .filter(Boolean)
    .join('\n');
}
