import { hash } from '../../lib/text/hash.ts';
import type { LeftOut, Problem, Session } from '../analysis.ts';
import { aliasesOf } from '../calls/aliases.ts';
import { hookName } from '../calls/hook-name.ts';
import type { Digest, FoundShowing, SessionDigest, TimelineDigest } from '../digest/digest.ts';
import { forgetParts, partsOf } from '../digest/step.ts';
import type { Incident } from '../incidents/incident.ts';
import { type Ledger, LedgerWriter } from '../incidents/ledger.ts';
import type { IncidentLog } from '../incidents/log.ts';
import { TimelineAudit } from '../incidents/timeline.ts';
import type { Whose } from '../judge/judged.ts';
import { placeShowings } from '../judge/placed.ts';
import { StepIndex } from '../judge/step-index.ts';
import { type JudgedTimeline, judgeTimeline } from '../judge/timeline.ts';
import { safe, safeRow } from '../safe.ts';
import { inPeriod, isWanted, type Settings } from '../settings.ts';

/** One session's calls and runs of hooks. */
export interface SessionLog {
  session: string;
  ledger: Ledger;
  incidents: Incident[];
}

export interface FileResult extends Pick<Digest, 'format' | 'skipped'> {
  problems: Problem[];
  /** Those that hold a showing. */
  timelines: JudgedTimeline[];
  sessions: Session[];
  replies?: Map<Session, SessionDigest['replies']>;
  /** `key` is equal for the copies of one marker. */
  leftOut: (LeftOut & { key: number | undefined })[];
  /** Empty but for an audit. */
  logs: SessionLog[];
}

const label = (text: string) => safeRow(text, 500);
const labelOrNull = (text: string | undefined) => (text ? label(text) : null);

/** A session as reports name it. One without an id goes by its file. */
function sessionOf(found: SessionDigest, file: string): Session {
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

function undatedIn({ sessions }: Digest): Problem | undefined {
  const steps = sessions.flatMap(({ timelines }) => timelines.flatMap((timeline) => timeline.steps));
  const undated = steps.filter(({ tool, time }) => tool !== 'prompt' && Number.isNaN(Date.parse(time ?? '')));
  const message = `Calls without a time, which the period leaves out: ${undated.length}.`;
  return undated[0] && { file: '', row: undated[0].row, message };
}

/** What one file adds to a result. It depends on nothing but its digest and the settings; `file` only names the rows. */
export function judgeFile(digest: Digest, file: string, settings: Settings): FileResult {
  const { format, skipped } = digest;
  const problems = digest.problems.map((problem) => ({ file, ...problem }));
  const result: FileResult = {
    format,
    skipped,
    problems,
    timelines: [],
    sessions: [],
    leftOut: [],
    logs: [],
  };
  for (const found of digest.sessions) addSession(result, found, sessionOf(found, file), settings);
  forgetParts();
  const undated = settings.audit && (settings.since || settings.until) && undatedIn(digest);
  if (undated) problems.push({ ...undated, file });
  problems.sort((a, b) => a.row - b.row);
  return result;
}

/** A marker that was left out has no source, so the filters go by what its call or hook ran. */
function isKept({ steps, origins }: TimelineDigest, { origin, time }: FoundShowing, settings: Settings): boolean {
  const { step: index = -1, event = '', by = '' } = origins[origin] ?? {};
  const step = steps[index];
  const names = step ? partsOf(step).map(({ source }) => source) : [event, ...hookName(by).names];
  return inPeriod(settings, time) && isWanted(settings, names);
}

function addSession(result: FileResult, found: SessionDigest, session: Session, settings: Settings): void {
  const { file, id, host } = session;
  const before = result.timelines.length;
  const log: IncidentLog = { file, session: id, host, ledger: new LedgerWriter(), incidents: [] };
  const aliases = aliasesOf(settings.tools);
  for (const each of found.timelines) {
    const timeline = aliases.length > 0 ? { ...each, steps: each.steps.map((step) => ({ ...step, aliases })) } : each;
    const stepIndex = new StepIndex(timeline.steps);
    const { placed, leftOut } = placeShowings(timeline, stepIndex, settings.expect, aliases);
    for (const { found, reason } of leftOut.filter(({ found }) => isKept(timeline, found, settings))) {
      const key = found.key === undefined ? undefined : hash(`${found.key} ${found.text}`);
      result.leftOut.push({ file, row: found.row, text: safe(found.text, 500), reason, key });
    }
    if (settings.audit && timeline.details)
      new TimelineAudit(timeline.steps, timeline.details, placed, settings, log).run();
    const whose: Whose = { file, host, session: id, agent: labelOrNull(timeline.agent) };
    const judged = judgeTimeline(stepIndex, placed, found.rehearsal ? { ...whose, rehearsal: true } : whose, settings);
    const [row] = judged.undated;
    const message = `Showings without a time, which the period leaves out: ${judged.undated.length}.`;
    if (row && !settings.audit) result.problems.push({ file, row, message });
    if (judged.showings.length > 0) result.timelines.push(judged);
  }
  if (settings.audit) result.logs.push({ session: id, ledger: log.ledger.finish(), incidents: log.incidents });
  const isListed = settings.audit || settings.everySession || found.failures || result.timelines.length > before;
  if (isListed) result.sessions.push(session);
  if (isListed && !settings.audit) result.replies = (result.replies ?? new Map()).set(session, found.replies);
}
