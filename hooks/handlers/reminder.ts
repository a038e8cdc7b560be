import { HOUR } from '../../config/duration.ts';
import { settingsOf } from '../../config/settings.ts';
import { plural } from '../../text/printable.ts';
import { readBoard } from '../board/board.ts';
import { type Board, gapId, gapLine, isActionable } from '../board/gap.ts';
import { cliOf } from '../project.ts';
import { dayIsClosed, ofKind, type Records, readRecords } from '../state/records.ts';
import { ageOf } from '../state/store.ts';
import type { Context, Handler } from './handler.ts';
import { hasRunningTasks } from './tasks.ts';

/** With the first and the last line, that makes ten. */
const MOST_NAMED = 8;

interface Reminder {
  text: string;
  gaps: string[];
}

function newWork({ gaps, notes }: Board, { project, session }: Context): Reminder | undefined {
  const shown = new Set(session.notes().flatMap((note) => (note.kind === 'reminded' ? note.gaps : [])));
  const actionable = gaps.filter(isActionable);
  const fresh = actionable.filter((gap) => !shown.has(gapId(gap)));
  const named = fresh.slice(0, MOST_NAMED);
  if (named.length === 0) return undefined;
  const counts = `${plural(fresh.length - named.length, 'more new item')} left out, ${gaps.length - actionable.length} waiting.`;
  const lines = [
    'Before you stop, this work is open. Do it, or say why it stays open:',
    ...named.map(gapLine),
    [counts, `\`${cliOf(project)} board\` has all.`, ...notes.map((note) => `Note: ${note}.`)].join(' '),
  ];
  return { text: lines.join('\n'), gaps: named.map(gapId) };
}

function checkIn({ gaps }: Board, records: Records, { project, session }: Context): Reminder | undefined {
  // A stage that waits on a person never leads to a reminder, and a source that cannot be read will not mend itself.
  const waits = gaps.filter((gap) => gap.state === 'waiting' && gap.waitsOn !== 'stage' && gap.waitsOn !== 'source');
  const watched = ofKind(records, 'mark').some((mark) => mark.name === 'watch' && ageOf(mark) < HOUR);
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
  if (!settings || again || (busy ?? hasRunningTasks(session))) return undefined;
  const records = readRecords(project);
  if (dayIsClosed(records)) return undefined;
  const board = readBoard(project);
  const wantsCheckIn = settings.checkIn !== false && !wakes;
  const found =
    newWork(board, context) ??
    (wantsCheckIn ? checkIn(board, records, context) : undefined) ??
    planning(board, context);
  // If this cannot be written, it throws and the agent stops: a reminder that is not remembered would come every time.
  if (found) session.note({ kind: 'reminded', ...found });
  return found && { refuse: found.text };
};
