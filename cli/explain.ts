import type { Analysis } from '../analyzer/analysis.ts';
import type { Audit } from '../analyzer/audit/result.ts';
import type { Finding } from '../analyzer/finding.ts';
import { namesShowing } from '../analyzer/lines/query.ts';
import { clip, oneLine } from '../lib/text/printable.ts';
import { UserError } from '../lib/text/user-error.ts';
import { FIRST_FINDINGS } from '../reports/model/finding.ts';
import { templateOf } from '../reports/phrases.ts';
import { findingExplained, leftOutExplained, linesExplained } from '../reports/terminal/explain.ts';
import type { Io } from './io.ts';
import { nextLine, readingOfAudit } from './next-line.ts';
import { analyzeOptions, configOf, type ReadingFlags } from './options.ts';
import { analyzeWithProgress, auditWithProgress, inputsOf } from './reading.ts';
import { CHOOSING, READING, savedIn } from './saved.ts';
import { lookOf, toShow } from './writing.ts';

interface ExplainFlags extends ReadingFlags {
  leftOut?: boolean;
  all?: boolean;
}

/** Each gives undefined where the input cannot give that kind of result. */
interface Source {
  isSaved: boolean;
  /** It holds the agent's actions for the lines that `explain` names. */
  analysis(explain: string[]): Promise<Analysis | undefined>;
  audit(): Promise<Audit | undefined>;
}

const ID = /^[\da-f]{8}$/i;
const MAX_SUGGESTED = 15;

async function sourceOf(paths: string[], flags: ExplainFlags, io: Io): Promise<Source> {
  const { config } = await configOf(flags, io);
  const inputs = await inputsOf(paths, flags, io);
  const saved = await savedIn(inputs, flags, [...CHOOSING, ...READING], config);
  if (saved) {
    const result = toShow(saved.result, flags);
    return {
      isSaved: true,
      analysis: async () => ('lines' in result ? result : undefined),
      audit: async () => ('programs' in result ? result : undefined),
    };
  }
  const options = { ...analyzeOptions(flags, config), by: undefined };
  return {
    isSaved: false,
    // Only an audit is narrowed to a program.
    analysis: async (explain) =>
      flags.program ? undefined : toShow(await analyzeWithProgress(inputs, { ...options, explain }, io), flags),
    audit: async () => toShow(await auditWithProgress(inputs, { ...options, programs: flags.program }, io), flags),
  };
}

const findingIn = (result: Analysis | Audit | undefined, id: string): Finding | undefined =>
  [...(result?.findings ?? []), ...(result?.setAside ?? [])].find((finding) => finding.id === id.toLowerCase());

function noMatch(query: string, analysis: Analysis | undefined, audit: Audit | undefined): UserError {
  const findings = ((audit ?? analysis)?.findings ?? []).map(({ id, message }) => [id, message]);
  const lines = (analysis?.lines ?? []).map((line) => [line.id, `${line.source}: ${templateOf(line)}`]);
  const some = [...findings.slice(0, FIRST_FINDINGS), ...lines].slice(0, MAX_SUGGESTED);
  const fix = 'Give the paths and flags of the report that named it, such as --hints or --marker.';
  const rows = some.map(([id, text = '']) => `  ${id}  ${clip(oneLine(text), 66)}`);
  const lead = `No line or finding matches "${query}". ${fix}${rows.length > 0 ? ' These are here:' : ''}`;
  return new UserError([lead, ...rows].join('\n'));
}

/** A reader goes on through the findings that a report opens on. */
function findingAfter({ findings = [] }: Analysis | Audit, { id }: Finding): Finding | undefined {
  const first = findings.slice(0, FIRST_FINDINGS);
  return first.find((_, at) => first[at - 1]?.id === id);
}

async function explained(query: string, paths: string[], flags: ExplainFlags, io: Io): Promise<string> {
  const source = await sourceOf(paths, flags, io);
  const look = { ...lookOf(io), all: flags.all };
  const told = (result: Analysis | Audit, finding: Finding) => {
    const following = findingAfter(result, finding);
    const step = following && {
      why: 'it shows the rows behind the next finding',
      command: ['explain', following.id],
      paths,
      flags: 'programs' in result && !source.isSaved ? readingOfAudit(following, flags) : flags,
    };
    return findingExplained(result, finding, look) + nextLine(step, io);
  };

  const analysis = await source.analysis([query]);
  const aboutLines = findingIn(analysis, query);
  if (analysis && aboutLines) return told((await source.analysis(aboutLines.lines ?? [])) ?? analysis, aboutLines);

  const showings = analysis?.showings ?? [];
  const ids = new Set(showings.filter((showing) => namesShowing(query, showing)).map(({ line }) => line));
  if (analysis && ids.size > 0) {
    // Other showings of the same lines may name other paths, and then the text did not match them.
    const isWhole = showings.every(({ line, actions }) => actions || !ids.has(line));
    const whole = (!isWhole && (await source.analysis([...ids]))) || analysis;
    const lines = whole.lines.filter(({ id }) => ids.has(id));
    return linesExplained(whole, lines, look);
  }

  const audit = ID.test(query) || !analysis ? await source.audit() : undefined;
  const finding = findingIn(audit, query);
  if (audit && finding) return told(audit, finding);
  throw noMatch(query, analysis, audit);
}

async function leftOut(paths: string[], flags: ExplainFlags, io: Io): Promise<string> {
  const analysis = await (await sourceOf(paths, flags, io)).analysis([]);
  if (analysis && !analysis.partial) return leftOutExplained(analysis, lookOf(io));
  throw new UserError(`${paths[0]} does not list the markers that were left out. Give its transcripts.`);
}

export async function explainCommand(
  what: string | undefined,
  paths: string[],
  flags: ExplainFlags,
  io: Io,
): Promise<void> {
  if (flags.leftOut) io.stdout.write(await leftOut(what === undefined ? [] : [what, ...paths], flags, io));
  else if (what) io.stdout.write(await explained(what, paths, flags, io));
  else throw new UserError("Say what to explain: a finding's id, a line's id or text, or --left-out.");
}
