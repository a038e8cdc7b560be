import type { Finding } from '../finding.ts';

interface Counted {
  totals: { sessions: number };
  programs: { name: string; sessions: number }[];
}

/** The sessions of an audit that could have met a finding, whether or not any did. */
export const chancesOf = ({ among }: Pick<Finding, 'among'>, { totals, programs }: Counted): number =>
  among === null ? totals.sessions : (programs.find(({ name }) => name === among)?.sessions ?? 0);
