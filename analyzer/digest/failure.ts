import { maskedStart } from '../../lib/text/mask.ts';
import { printable } from '../../lib/text/printable.ts';

/** A longer output is a report, such as a test's or a compiler's, and no message. */
const MAX_ROWS = 12;
const MAX_CHARACTERS = 2000;

/** The surest sign first. */
const SIGNS = [
  /^\W{0,4}(?:[\w-]+:? )?(?:error|fatal)\b.{8}/i,
  /\b(?:error|failed|cannot|can't|could not|unable|not|no|must|denied|missing|invalid|already)\b.*[^:]$/i,
];
/** These speak of the project's code, or are data. */
const NO_MESSAGE =
  /^(?:Exit code \d+$|warn(?:ing)?\b|hint:|.*\t|[{["]|at |\S+\.\w+[:(]\d+)|\b\d+ (?:errors?|failed|problems?)\b/i;
/** A test's report, a crash, or the shell's own error, for which the program never ran. */
const REPORT = /^(?:\(eval\)|\S*\b(?:ba|z)?sh):|^Traceback |^(?:bun )?test |^\s*(?:FAIL|not ok)\b|AssertionError/m;

/** The row with which a program said why it stopped, where a failed call's output is little more than that. */
export function failureIn(output: string): string | undefined {
  if (output.length > MAX_CHARACTERS || REPORT.test(output)) return undefined;
  const rows = printable(output)
    .split('\n')
    .map((row) => row.trim())
    .filter(Boolean);
  if (rows.length > MAX_ROWS) return undefined;
  const messages = rows.filter((row) => !NO_MESSAGE.test(row));
  const [found] = SIGNS.flatMap((sign) => messages.filter((row) => sign.test(row)));
  return found && maskedStart(found, 300);
}
