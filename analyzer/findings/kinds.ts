import type { FindingKind, SetAsideReason } from '../finding.ts';

interface Kind {
  title: string;
  /** What one meeting with it costs, against the others: a refused call wastes a turn, an unused suggestion a few tokens. */
  cost: number;
}

export const KINDS: Record<FindingKind, Kind> = {
  rejected: { title: 'Refused as told', cost: 12 },
  bypassed: { title: 'Check switched off', cost: 12 },
  'taught-wrong': { title: 'A file teaches a refused use', cost: 12 },
  repeat: { title: 'Repeats itself', cost: 8 },
  'argument-never-carried': { title: 'Argument never carried', cost: 8 },
  undelivered: { title: 'Never delivered', cost: 8 },
  refused: { title: 'Refused', cost: 8 },
  'not-found': { title: 'Program not found', cost: 8 },
  'unexplained-denial': { title: 'Denial with no reason', cost: 8 },
  polling: { title: 'Polled again and again', cost: 8 },
  'out-of-reach': { title: 'Out of reach', cost: 6 },
  'hook-slow': { title: 'Slow hook', cost: 6 },
  'hook-error': { title: 'Hook fails', cost: 6 },
  'hook-cut': { title: 'Hook cut by the host', cost: 6 },
  'unguided-failure': { title: 'Fails with no line', cost: 4 },
  'output-cut': { title: 'Output cut by the host', cost: 3 },
  unfollowed: { title: 'Seldom followed', cost: 3 },
  'line-filtered': { title: 'Line lost in a pipe', cost: 2 },
  unused: { title: 'Suggestions nobody used', cost: 1 },
  unverifiable: { title: 'Cannot be judged', cost: 0.5 },
};

/** Each goes after a count: "3 met in one session only". */
export const SET_ASIDE: Record<SetAsideReason, string> = {
  dismissed: 'dismissed in the config',
  'one-session': 'met in one session only',
  'too-rare': 'met too seldom to tell',
  'no-harm': 'with no harm in the rows',
  'not-its-own': "in the words of a test, a wrapper or a remote command, and not the program's own",
  'no-remedy': 'with no remedy that sessions agree on',
};
