import type { Problem, Session } from '../analysis.ts';
import type { Digest, SessionDigest } from '../digest/digest.ts';
import { forgetParts } from '../digest/step.ts';
import { safeRow } from '../safe.ts';
import type { Settings } from '../settings.ts';
import type { Whose } from './judged.ts';
import { type JudgedTimeline, judgeTimeline } from './timeline.ts';

export interface FileResult extends Pick<Digest, 'format' | 'skipped'> {
  problems: Problem[];
  /** Those that hold a showing. */
  timelines: JudgedTimeline[];
  sessions: Session[];
}

const label = (text: string) => safeRow(text, 500);
const labelOrNull = (text: string | undefined) => (text ? label(text) : null);

/** A session as reports name it. One without an id goes by its file. */
export function sessionOf(found: SessionDigest, file: string): Session {
  const { id, host, cwd, time, title, tokens, calls } = found;
  const failures = found.failures?.map((each) => ({ ...each, fault: label(each.fault), message: label(each.message) }));
  const names = { project: labelOrNull(cwd), time: labelOrNull(time), title: labelOrNull(title) };
  return {
    id: label(id ?? file),
    file,
    host: label(host),
    ...names,
    calls,
    tokens: tokens ?? null,
    ...(found.model && { model: label(found.model) }),
    ...(failures && { failures }),
  };
}

/** The verdicts on a file's digest. They depend on nothing but it and the settings; `file` only names the rows. */
export function judgeFile(digest: Digest, file: string, settings: Settings): FileResult {
  const problems = digest.problems.map((problem) => ({ file, ...problem }));
  const timelines: JudgedTimeline[] = [];
  const sessions: Session[] = [];
  for (const found of digest.sessions) {
    const session = sessionOf(found, file);
    const before = timelines.length;
    for (const timeline of found.timelines.filter(({ showings }) => showings.length > 0)) {
      const whose: Whose = { file, host: session.host, session: session.id, agent: labelOrNull(timeline.agent) };
      const judged = judgeTimeline(timeline, found.rehearsal ? { ...whose, rehearsal: true } : whose, settings);
      const [row] = judged.undated;
      const message = `Showings without a time, which the period leaves out: ${judged.undated.length}.`;
      if (row) problems.push({ file, row, message });
      if (judged.showings.length > 0) timelines.push(judged);
    }
    if (settings.everySession || found.failures || timelines.length > before) sessions.push(session);
  }
  forgetParts();
  const { format, skipped } = digest;
  return { format, skipped, problems: problems.sort((a, b) => a.row - b.row), timelines, sessions };
}
