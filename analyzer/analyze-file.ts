import { oneLine } from '../text/printable.ts';
import type { TimelineEntry, TimelineHeader } from '../vendors/timeline.ts';
import type { Problem } from './analysis.ts';
import type { Surroundings } from './digest/outputs.ts';
import { Recorder } from './digest/recorder.ts';
import type { InputFile } from './input/discover.ts';
import { readSideFile } from './input/side-files.ts';
import { safe, type Whose } from './judge/draft.ts';
import { forgetParts, type Step } from './judge/step.ts';
import { type JudgedTimeline, judgeTimeline } from './judge/timeline.ts';
import { LIMITS } from './limits.ts';
import { compileMarker } from './lines/find.ts';
import { type Reading, type ReadOptions, readTranscript } from './read.ts';
import type { Settings } from './settings.ts';

export interface FileResult extends Reading {
  /** Those that hold a showing. */
  timelines: JudgedTimeline[];
}

export interface FileOptions extends ReadOptions {
  /** Kept up to date with the calls whose results will be searched for a refusal. */
  awaited?: Set<Step>;
}

/** Reads one file and judges each of its timelines. */
export async function analyzeFile(file: InputFile, settings: Settings, options?: FileOptions): Promise<FileResult> {
  const problems: Problem[] = [];
  const around: Surroundings = {
    find: { markers: settings.markers.map(compileMarker), hints: settings.hints },
    window: settings.window,
    awaited: options?.awaited ?? new Set(),
    sideFile: (recorded) => readSideFile(file.path, recorded),
    problem(row, message) {
      const known = problems.some((problem) => problem.row === row && problem.message === message);
      if (!known && problems.length < LIMITS.problemsPerFile) problems.push({ file: file.name, row, message });
    },
  };
  const sessions = new Map<string, { header: TimelineHeader; agents: Map<string | undefined, Recorder> }>();
  let current: ReturnType<typeof sessions.get>;
  const take = (entry: TimelineEntry) => {
    if (entry.type === 'timeline') {
      // A redacted id would make one session of many files.
      const session = entry.session && !/redacted/i.test(entry.session) ? entry.session : file.name;
      current = sessions.get(session) ?? { header: entry, agents: new Map() };
      sessions.set(session, current);
    } else if (current) {
      const recorder = current.agents.get(entry.agent) ?? new Recorder(around);
      current.agents.set(entry.agent, recorder);
      recorder.add(entry);
    }
  };
  const reading = await readTranscript(file, take, options);

  const timelines: JudgedTimeline[] = [];
  const label = (text: string) => oneLine(safe(text, 500));
  for (const [session, { header, agents }] of sessions) {
    for (const [agent, recorder] of agents) {
      const recording = recorder.finish();
      if (recording.sightings.length === 0) continue;
      const whose: Whose = {
        file: file.name,
        host: label(header.host),
        session: label(session),
        agent: agent ? label(agent) : null,
      };
      const judged = judgeTimeline(recording, header.rehearsal ? { ...whose, rehearsal: true } : whose, settings);
      const [undated] = judged.undated;
      if (undated)
        around.problem(undated, `Showings without a time, which the period leaves out: ${judged.undated.length}.`);
      if (judged.drafts.length > 0) timelines.push(judged);
    }
  }
  forgetParts();
  return { ...reading, problems: [...reading.problems, ...problems].sort((a, b) => a.row - b.row), timelines };
}
