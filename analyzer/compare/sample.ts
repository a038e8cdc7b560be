import { baseName } from '../../lib/shell/paths.ts';
import { groupBy } from '../../lib/text/lists.ts';
import type { Analysis, Line, ReportedFinding } from '../analysis.ts';
import { isBinding } from '../gate/binding.ts';
import type { Showing } from '../showing.ts';
import type { Change } from './changes.ts';
import { CIRCUMSTANCES, type Circumstance } from './comparison.ts';

/** A showing, with all that must be equal before it is set against one of the other side. */
export interface Observed extends Record<Circumstance, string> {
  showing: Showing;
  source: string;
  /** Its line's id. The two wordings of a reworded line share one. */
  line: string;
  /** Its project and model together. */
  setting: string;
}

/** What one side of a comparison holds. */
export interface Sample {
  lines: Line[];
  observed: Observed[];
  rehearsed: boolean;
  /** An earlier release judged its showings. */
  partial: boolean;
  /** The findings that the config dismisses. */
  dismissed: ReportedFinding[];
}

const UNKNOWN = 'unknown';
const SCRATCH = 'a folder for one run';
const WORKTREE = /[\\/]\.(?:\w+[\\/])?worktrees[\\/].*/;
const TEMPORARY = /^(?:\/private)?\/(?:tmp|var\/folders)\/|[\\/]AppData[\\/]Local[\\/]Temp[\\/]/i;
const MIN_SCRATCH_FOLDERS = 3;

/**
 * The project of each session. It goes by its folder's name, which is the same on every machine. A harness gives each
 * run a folder of its own, and such folders are no projects.
 */
function projectsOf(both: Analysis[]): Map<string, string>[] {
  const sides = both.map(({ sessions = [] }) =>
    // A subagent's file may name another folder, and comes after that of its session.
    [...groupBy(sessions, ({ id }) => id)].flatMap(([id, [first]]) =>
      first?.project ? { id, folder: first.project, name: baseName(first.project.replace(WORKTREE, '')) } : [],
    ),
  );
  const byName = groupBy(sides.flat(), ({ name }) => name);
  const isOneOff = ({ name }: { name: string }) => byName.get(name)?.length === 1;
  return sides.map((sessions) => {
    const isHarness = sessions.length >= MIN_SCRATCH_FOLDERS && sessions.every(isOneOff);
    const isScratch = (session: (typeof sessions)[number]) =>
      isHarness || (isOneOff(session) && TEMPORARY.test(session.folder));
    return new Map(sessions.map((session) => [session.id, isScratch(session) ? SCRATCH : session.name]));
  });
}

/** The maintainer's showings on each side. A circumstance that one side does not record tells nothing apart. */
export function samplesOf(both: [Analysis, Analysis], changes: Change[], ignored: Circumstance[]): [Sample, Sample] {
  const projects = projectsOf(both);
  const isRecorded: Record<Circumstance, boolean> = {
    project: projects.every(({ size }) => size > 0),
    model: both.every(({ showings }) => showings.some(({ model }) => model)),
  };
  const counted = CIRCUMSTANCES.filter((kind) => isRecorded[kind] && !ignored.includes(kind));
  const firstWording = new Map(
    changes.flatMap(({ before, after }) => (before && after ? [[after.id, before.id]] : [])),
  );

  const sample = (side: 0 | 1): Sample => {
    const lines = both[side].lines.filter(isBinding);
    const sourceOf = new Map(lines.map(({ id, source }) => [id, source]));
    const observed = both[side].showings.flatMap((showing) => {
      const source = sourceOf.get(showing.line);
      if (source === undefined) return [];
      const project = (counted.includes('project') && projects[side]?.get(showing.session)) || UNKNOWN;
      const model = (counted.includes('model') && showing.model) || UNKNOWN;
      const line = firstWording.get(showing.line) ?? showing.line;
      return { showing, source, line, project, model, setting: `${project}\n${model}` };
    });
    const { totals, setAside = [], partial = false } = both[side];
    const dismissed = setAside.filter(({ reason }) => reason === 'dismissed');
    return { lines, observed, rehearsed: totals.rehearsed > 0, partial, dismissed };
  };
  return [sample(0), sample(1)];
}
