import { groupBy } from '../../../../lib/text/lists.ts';
import { type Child, note, panel, section } from '../dom.ts';
import { table } from '../table.ts';
import type { Scope } from './scope.ts';

const ABOUT = 'These markers were only displayed, and no tool said them to the agent. They count in no figure above.';

export function leftOutSection({ leftOut, tool, opener }: Scope): Child {
  const reasons = [...groupBy(leftOut, ({ reason }) => reason)].sort(([, a], [, b]) => b.length - a.length);
  const rows = table(['Reason', 'Markers'], reasons, ([only, { length }]) => [
    only,
    opener({ open: 'left-out', only }, String(length)),
  ]);
  const whose = tool && ' They belong to no tool, so all are listed.';
  return leftOut.length > 0 && section('Left out', note(ABOUT, whose), panel(rows));
}
