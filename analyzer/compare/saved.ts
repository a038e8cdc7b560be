import { z } from 'zod';
import { readText } from '../../lib/files/encoding.ts';
import { mask } from '../../lib/text/mask.ts';
import { printable } from '../../lib/text/printable.ts';
import { causeOf, UserError } from '../../lib/text/user-error.ts';
import { ANALYSIS_VERSION, type Analysis } from '../analysis.ts';
import { chunksOf } from '../read/bytes.ts';
import { VERDICT_NAMES } from '../verdicts.ts';

const count = z.int().min(0);
const fraction = z.object({ followed: count, of: count });
const place = z.looseObject({ file: z.string(), row: count });
const tally = z.looseObject({
  showings: count,
  sessions: count,
  verdicts: z.record(z.enum(VERDICT_NAMES), count),
  compliance: fraction,
  baseRate: fraction,
  interval: z.object({ low: z.number(), high: z.number() }).nullable(),
});
const group = tally.extend({ name: z.string() });
const named = { source: z.string(), text: z.string(), channel: z.enum(['verb', 'hook']) };

/** The parts of a report that reporters compute with. Other fields pass through. */
const savedReport = z.looseObject({
  totals: tally.extend({ files: count, rehearsed: count }),
  formats: z.record(z.string(), count),
  settings: z.looseObject({}),
  channels: z.array(group),
  byShowingNumber: z.array(group),
  breakdowns: z.record(z.string(), z.array(group)),
  lines: z.array(
    tally.extend({
      ...named,
      id: z.string(),
      repeat: z.object({ count, of: count, longestRun: count, stale: count }),
      evidence: z.looseObject({ first: place, repeat: place }),
    }),
  ),
  showings: z.array(
    place.extend({
      ...named,
      line: z.string(),
      session: z.string(),
      run: count,
      verdict: z.enum(VERDICT_NAMES),
      asks: z.array(z.looseObject({})),
    }),
  ),
  sessions: z.array(z.looseObject({ id: z.string(), project: z.string().nullable() })).optional(),
  problems: z.array(place.extend({ message: z.string() })),
  skipped: z.array(z.string()),
});

/** Tells a saved report from a transcript by its first keys. */
export async function isSavedReport(path: string): Promise<boolean> {
  try {
    for await (const chunk of chunksOf(path)) {
      return /^\s*\{\s*"(?:version"\s*:\s*\d+\s*,\s*"totals|breakdowns)"/.test(chunk.toString('utf8', 0, 200));
    }
  } catch {
    // Reading it as a transcript reports the cause.
  }
  return false;
}

/** Opens what `analyze --json` or `check --json` wrote. `name` is what the user called the file. */
export function readSavedReport(path: string, name = path): Analysis {
  const again = 'Save it again with: nextline analyze <paths> -o report.json';
  let value: { version?: unknown } | null;
  try {
    // A report can be edited, so its text is trusted no more than a transcript's.
    value = JSON.parse(readText(path), (_, inner) => (typeof inner === 'string' ? mask(printable(inner)) : inner));
  } catch (error) {
    throw new UserError(`Cannot read the report ${name}: ${causeOf(error)}. ${again}`);
  }
  if (typeof value?.version !== 'number') throw new UserError(`${name} has no version number. ${again}`);
  if ('programs' in value)
    throw new UserError(`${name} is the report of an audit, which cannot be compared. Give its transcripts.`);
  if (value.version !== ANALYSIS_VERSION) {
    throw new UserError(
      `${name} is a report of version ${value.version}, and this nextline reads version ${ANALYSIS_VERSION}. Upgrade nextline.`,
    );
  }
  const [issue] = savedReport.safeParse(value).error?.issues ?? [];
  if (issue)
    throw new UserError(`${name} is not a whole report: ${z.core.toDotPath(issue.path)} is missing or wrong. ${again}`);
  return value as Analysis;
}
