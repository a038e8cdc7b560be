import { plural } from '../../lib/text/printable.ts';
import type { SetAsideReason } from '../finding.ts';
import type { Figure } from '../incidents/ledger.ts';
import type { Cause } from './incident-causes.ts';

/** A cause, with what the rest of the audit knows about its program or hook. */
export interface Evidence extends Cause {
  /** It is about a hook, or one of the user's own tools. */
  own: boolean;
  /** Its verbs print a marker, or a hint that agents follow when they see it. */
  lineMatters: boolean;
  /** A sum over all calls of its program, or all runs of its hook. */
  total(figure: Figure): number;
}

/** One kind of finding about calls or hooks. */
export interface Detector {
  /** What the evidence lacks for a finding, if anything. */
  lacks(cause: Evidence): SetAsideReason | undefined;
  message(cause: Evidence): string;
  fix(cause: Evidence): string;
}

export const INSTRUCTIONS = 'AGENTS.md or CLAUDE.md';

export function needsSessions(least: number, { sessions }: Cause): SetAsideReason | undefined {
  if (sessions >= least) return undefined;
  return sessions === 1 ? 'one-session' : 'too-rare';
}

export const times = (count: number): string => ['once', 'twice'][count - 1] ?? `${count} times`;

export const howOften = ({ incidents: { length }, sessions }: Cause): string =>
  length === 1 ? 'once' : `${times(length)} in ${plural(sessions, 'session')}`;

export const share = ({ incidents, sessions }: Cause, all: number, noun: string, which = ''): string =>
  `in ${incidents.length} of ${plural(all, noun)}${which}, in ${plural(sessions, 'session')}`;

export const listed = (names: string[], joint: string): string =>
  names.length > 1 ? `${names.slice(0, -1).join(', ')} ${joint} ${names.at(-1)}` : (names[0] ?? '');
