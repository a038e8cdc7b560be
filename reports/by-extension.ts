import { extname } from 'node:path';
import { UserError } from '../lib/text/user-error.ts';
import { csvReport } from './csv.ts';
import { junitReport } from './gate/junit.ts';
import { htmlReport } from './html/page.ts';
import { jsonReport } from './json.ts';
import { markdownReport } from './markdown.ts';
import type { Reporter } from './reporter.ts';

const REPORTERS = new Map<string, Reporter>([
  ['.json', jsonReport],
  ['.md', markdownReport],
  ['.markdown', markdownReport],
  ['.csv', csvReport],
  ['.html', htmlReport],
  ['.htm', htmlReport],
  ['.xml', junitReport],
]);

export function reporterFor(file: string, isGate: boolean): Reporter {
  const reporter = REPORTERS.get(extname(file).toLowerCase());
  if (reporter && (isGate || reporter !== junitReport)) return reporter;
  const cause = reporter ? 'JUnit is written only by nextline check' : 'its extension names no report format';
  throw new UserError(
    `Cannot write ${file}: ${cause}. End the name in .html, .md, .csv${isGate ? ', .xml' : ''} or .json.`,
  );
}
