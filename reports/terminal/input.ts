import type { Analysis } from '../../analyzer/analysis.ts';
import { baseName } from '../../lib/shell/paths.ts';
import { clip, oneLine, plural } from '../../lib/text/printable.ts';
import type { Screen } from './screen.ts';

const MAX_PROBLEMS = 8;

/** What could not be read, if anything. */
export function inputNotes({ problems, skipped }: Pick<Analysis, 'problems' | 'skipped'>, screen: Screen): string {
  const rows = problems
    .slice(0, MAX_PROBLEMS)
    .flatMap((problem) => [
      `  ${screen.place(problem, screen.width - 2)}`,
      screen.paragraph(oneLine(problem.message), '    '),
    ]);
  if (problems.length > 0)
    rows.unshift(screen.paint('yellow', `${plural(problems.length, 'problem')} in the input; the rest was analyzed`));
  if (problems.length > MAX_PROBLEMS) rows.push(`  And ${problems.length - MAX_PROBLEMS} more: see --json.`);
  if (skipped.length > 0) {
    const names = skipped.slice(0, 5).map((file) => clip(oneLine(baseName(file)), 60));
    const more = skipped.length > 5 ? ` and ${skipped.length - 5} more` : '';
    rows.push(
      screen.paint('dim', screen.paragraph(`Skipped, in no known transcript format: ${names.join(', ')}${more}.`)),
    );
  }
  return rows.join('\n');
}
