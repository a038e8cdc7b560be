import { HOUR } from '../../config/duration.ts';
import { settingsOf } from '../../config/settings.ts';
import { plural } from '../../lib/text/printable.ts';
import { flowGaps, readBoard } from '../board/board.ts';
import { type Board, gapId, gapLine, isActionable } from '../board/gap.ts';
import { cliOf } from '../project.ts';
import { dayIsClosed, ofKind, type Records, readRecords } from '../state/records.ts';
import { ageOf } from '../state/store.ts';
import type { Context, Handler } from './handler.ts';
import { hasRunningTasks } from './tasks.ts';
import { onlyAnswered } from './turn.ts';

/** With the first and the last line, that makes ten. */
const MOST_NAMED = 8;

interface Reminder {
  text: string;
  gaps: string[];
}

/** Work that has closed is new when it opens again. */
function forgetClosed({ gaps }: Board, { session }: Context): void {
  // A source that cannot be read hides its gaps, and closes none.
  if (gaps.some((gap) => gap.state === 'waiting' && gap.waitsOn === 'source')) return;
  const open = new Set(gaps.map(gapId));
  const closed = [...session.reminded()].filter((id) => !open.has(id));
  if (closed.length > 0) session.note({ kind: 'closed', gaps: closed });
}

function newWork({ gaps, notes }: Board, context: Context): Reminder | undefined {
  const { project, session } = context;
  // Where the agent has changed nothing, what the flow finds is the person's own work.
  const known = new Set([...session.reminded(), ...(onlyAnswered(context) ? flowGaps(project).map(gapId) : [])]);
  const actionable = gaps.filter(isActionable);
  const fresh = actionable.filter((gap) => !known.has(gapId(gap)));
  const named = fresh.slice(0, MOST_NAMED);
  if (named.length === 0) return undefined;
  const counts = `${plural(fresh.length - named.length, 'more new item')} left out, ${gaps.length - actionable.length} waiting.`;
  const lines = [
    'Before you stop, this work is open. Do it, or say why it stays open:',
    ...named.map(gapLine),
    [counts, `\`${cliOf(project)} board\` has all.`, ...notes.map((note) => `Note: ${note}.`)].join(' '),
  ];
  return { text: lines.join('\n'), gaps: fresh.map(gapId) };
}

function checkIn({ gaps }: Board, records: Records, { project, session }: Context): Reminder | undefined {
  // A stage that waits on a person never leads to a reminder, and a source that cannot be read will not mend itself.
  const waits = gaps.filter((gap) => gap.state === 'waiting' && gap.waitsOn !== 'stage' && gap.waitsOn !== 'source');
  const watched = ofKind(records, 'mark').some((mark) => mark.name === 'watch' && Math.abs(ageOf(mark)) < HOUR);
  if (gaps.some(isActionable) || waits.length === 0 || watched || !session.once('check-in')) return undefined;
  const text = `Only waits are left. Nothing will wake this session unless a check-in is armed, which this hook cannot see. Arm one, and have it run \`${cliOf(project)} board\` and \`${cliOf(project)} mark watch\`.`;
  return { text, gaps: [] };
}

function planning({ gaps }: Board, { project, session }: Context): Reminder | undefined {
  const goals = project.config.documents?.goals;
  if (gaps.length > 0 || !goals || !session.once('plan-from-goals')) return undefined;
  return { text: `The board is empty. Read ${goals} and plan the next work from the goals.`, gaps: [] };
}

export const reminder: Handler<'stop'> = ({ again, busy, wakes }, context) => {
  const { project, session } = context;
  const settings = settingsOf(project.config.reminder);
  if (!settings || (busy ?? hasRunningTasks(session))) return undefined;
  const records = readRecords(project);
  const isSilent = again || dayIsClosed(records);
  if (isSilent && session.reminded().size === 0) return undefined;
  const board = readBoard(project);
  forgetClosed(board, context);
  if (isSilent) return undefined;
  const wantsCheckIn = settings.checkIn !== false && !wakes;
  const found =
    newWork(board, context) ??
    (wantsCheckIn ? checkIn(board, records, context) : undefined) ??
    planning(board, context);
  // If this cannot be written, it throws and the agent stops: a reminder that is not remembered would come every time.
  if (found) session.note({ kind: 'reminded', ...found });
  return found && { refuse: found.text };
};
