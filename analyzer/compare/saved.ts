import { z } from 'zod';
import { readText } from '../../lib/files/encoding.ts';
import { isObject } from '../../lib/files/json.ts';
import { mask } from '../../lib/text/mask.ts';
import { printable } from '../../lib/text/printable.ts';
import { causeOf, UserError } from '../../lib/text/user-error.ts';
import { ANALYSIS_VERSION, type Analysis } from '../analysis.ts';
import { AUDIT_VERSION, type Audit } from '../audit/result.ts';
import type { Dismissal, Finding, SetAside } from '../finding.ts';
import { KINDS, SET_ASIDE } from '../findings/kinds.ts';
import { VERDICT_NAMES } from '../verdicts.ts';
import { currentAnalysis, currentAudit } from './upgrade.ts';

const text = z.string();
const time = text.nullable();
const count = z.int().min(0);
const fraction = z.object({ followed: count, of: count });
const place = z.looseObject({ file: text, row: count });
const tally = z.looseObject({
  showings: count,
  sessions: count,
  verdicts: z.record(z.enum(VERDICT_NAMES), count),
  compliance: fraction,
  baseRate: fraction,
  interval: z.object({ low: z.number(), high: z.number() }).nullable(),
});
const group = tally.extend({ name: text });
const named = { source: text, text: text, channel: z.enum(['verb', 'hook']) };

/** A finding as every audit has it. */
const finding = z.looseObject({
  id: text,
  kind: z.enum(Object.keys(KINDS)),
  subject: text,
  message: text,
  fix: text,
  sessions: count,
  wasted: count,
  rows: z.array(place.extend({ session: text, time, outcome: text, next: z.array(z.looseObject({ text })) })),
});
const setAside = z.array(finding.extend({ reason: z.enum(Object.keys(SET_ASIDE)) })).optional();
const filters = z.looseObject({ since: time, until: time, sources: z.array(text) });
const input = { problems: z.array(place.extend({ message: text })), skipped: z.array(text) };

const savedAudit = z.looseObject({
  totals: z.looseObject({ files: count, sessions: count, calls: count }),
  settings: filters.extend({ programs: z.array(text) }),
  programs: z.array(z.looseObject({ name: text, sessions: count, refusals: z.array(z.looseObject({})) })),
  hooks: z.array(z.looseObject({ label: text, event: text })),
  findings: z.array(finding),
  setAside,
  sessions: z.array(z.looseObject({ id: text })),
  ...input,
});

/** The parts of a report that reporters compute with. Other fields pass through. */
const savedReport = z.looseObject({
  totals: tally.extend({ files: count, rehearsed: count }),
  formats: z.record(text, count),
  settings: filters,
  setAside,
  channels: z.array(group),
  byShowingNumber: z.array(group),
  breakdowns: z.record(text, z.array(group)),
  lines: z.array(
    tally.extend({
      ...named,
      id: text,
      repeat: z.object({ count, of: count, longestRun: count, stale: count }),
      evidence: z.looseObject({ first: place, repeat: place }),
    }),
  ),
  showings: z.array(
    place.extend({
      ...named,
      line: text,
      session: text,
      run: count,
      verdict: z.enum(VERDICT_NAMES),
      asks: z.array(z.looseObject({})),
    }),
  ),
  sessions: z.array(z.looseObject({ id: text, project: text.nullable() })).optional(),
  ...input,
});

function parsed(path: string, name: string, again: string): unknown {
  try {
    // A report can be edited, so its text is trusted no more than a transcript's.
    return JSON.parse(readText(path), (_, inner) => (typeof inner === 'string' ? mask(printable(inner)) : inner));
  } catch (error) {
    throw new UserError(`Cannot read the report ${name}: ${causeOf(error)}. ${again}`);
  }
}

/** What the config dismisses today is dismissed in a report of any age. */
function withDismissals<Result extends Analysis | Audit>(result: Result, dismiss: Dismissal[]): Result {
  const dismissalOf = ({ id }: Finding) => dismiss.find((each) => each.finding.toLowerCase() === id);
  const findings: Finding[] = result.findings ?? [];
  const dismissed = findings
    .filter(dismissalOf)
    .map((each): SetAside => ({ ...each, reason: 'dismissed', why: dismissalOf(each)?.why }));
  return {
    ...result,
    findings: findings.filter((each) => !dismissalOf(each)),
    setAside: [...dismissed, ...result.setAside],
  };
}

/** Opens what `analyze`, `check` or `audit` of any release wrote as JSON. `name` is what the user called the file. */
export function readSavedReport(path: string, name = path, dismiss: Dismissal[] = []): Analysis | Audit {
  const again = 'Save it again, by adding -o report.json to nextline analyze or nextline audit.';
  const value = parsed(path, name, again);
  if (!isObject(value) || typeof value.version !== 'number')
    throw new UserError(`${name} has no version number. ${again}`);
  const isAudit = 'programs' in value;
  const [schema, version] = isAudit ? [savedAudit, AUDIT_VERSION] : [savedReport, ANALYSIS_VERSION];
  if (value.version !== version) {
    throw new UserError(
      `${name} is a report of version ${value.version}, and this nextline reads version ${version}. Upgrade nextline.`,
    );
  }
  const [issue] = schema.safeParse(value).error?.issues ?? [];
  if (issue)
    throw new UserError(`${name} is not a whole report: ${z.core.toDotPath(issue.path)} is missing or wrong. ${again}`);
  const checked: unknown = value;
  return withDismissals(isAudit ? currentAudit(checked as Audit) : currentAnalysis(checked as Analysis), dismiss);
}
