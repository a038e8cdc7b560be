export type {
  Analysis,
  Dimension,
  Fraction,
  Group,
  Interval,
  Item,
  LeftOut,
  Line,
  Problem,
  Reason,
  Repeat,
  ReportedFinding,
  Session,
  Tally,
  Unsatisfiable,
} from './analyzer/analysis.ts';
export { type AnalyzeOptions, analyze } from './analyzer/analyze.ts';
export { type AuditOptions, audit } from './analyzer/audit/audit.ts';
export type {
  Audit,
  AuditedHook,
  AuditedProgram,
  Refusal,
} from './analyzer/audit/result.ts';
export { type AuditComparison, compareAudits } from './analyzer/compare/audits.ts';
export { type CompareOptions, compare } from './analyzer/compare/compare.ts';
export type { Comparison } from './analyzer/compare/comparison.ts';
export type { Dismissal, Finding, FindingKind, FindingRow, SetAside } from './analyzer/finding.ts';
export { findingsOf, type LineFinding } from './analyzer/findings/findings.ts';
export { type Baseline, readBaseline } from './analyzer/gate/baseline.ts';
export { check, type Gate, type Limits } from './analyzer/gate/check.ts';
export type { ExpectRule } from './analyzer/settings.ts';
export type { Channel, Place, Showing } from './analyzer/showing.ts';
export type {
  Advice,
  Effect,
  Estimate,
  LostRun,
  LostTry,
  MeasureName,
  RunName,
  TrialResult,
  TrialRun,
  VariantResult,
} from './analyzer/trial/result.ts';
export { summariseTrial } from './analyzer/trial/summarise.ts';
export { VERDICTS, type Verdict } from './analyzer/verdicts.ts';
export * from './hooks/index.ts';
export { UserError } from './lib/text/user-error.ts';
export { auditCsv, csvReport } from './reports/csv.ts';
export { junitReport } from './reports/gate/junit.ts';
export { auditPage } from './reports/html/audit.ts';
export { htmlReport } from './reports/html/page.ts';
export { trialPage } from './reports/html/trial.ts';
export { jsonReport } from './reports/json.ts';
export { auditMarkdown, markdownReport } from './reports/markdown.ts';
export type { Extras, Reporter } from './reports/reporter.ts';
export { shared } from './reports/share.ts';
export { auditTerminal, terminalReport } from './reports/terminal/report.ts';
export { trialMarkdown } from './reports/trial/markdown.ts';
export { trialTerminal } from './reports/trial/terminal.ts';
export type { RunEnd, RunOptions, Stop } from './trials/conduct.ts';
export { type Rehearsal, type RehearsalOptions, rehearse } from './trials/rehearse/rehearse.ts';
export type { RehearsedStep } from './trials/rehearse/stand-in.ts';
export { Trial, type TrialOptions, type TrialStanding } from './trials/trial.ts';
export type { TimelineEntry, TimelineEvent, TimelineHeader } from './vendors/timeline.ts';
