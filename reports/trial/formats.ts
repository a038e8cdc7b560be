import { extname } from 'node:path';
import type { TrialResult } from '../../analyzer/trial/result.ts';
import { UserError } from '../../lib/text/user-error.ts';
import { trialPage } from '../html/trial.ts';
import { jsonPieces } from '../json.ts';
import { trialMarkdown } from './markdown.ts';

export const trialJson = (result: TrialResult): string => [...jsonPieces(result)].join('');

const REPORTERS = new Map([
  ['.json', trialJson],
  ['.md', trialMarkdown],
  ['.markdown', trialMarkdown],
  ['.html', trialPage],
  ['.htm', trialPage],
]);

export function trialReporterFor(file: string): (result: TrialResult) => string {
  const reporter = REPORTERS.get(extname(file).toLowerCase());
  if (reporter) return reporter;
  throw new UserError(`Cannot write ${file}: a trial has no such report. End the name in .html, .md or .json.`);
}
