// Whether a command only waits for a terminal. With no input, many draw their prompt and quit as if all were well.
import { isDeepStrictEqual } from 'node:util';
import { printable } from '../../lib/text/printable.ts';
import type { Checkpoint } from '../copy/checkpoints.ts';
import { endOf, hasFailed } from '../failure.ts';
import type { Ended } from '../scratch.ts';
import type { Stage } from './stage.ts';

const HIDES_CURSOR = '\x1b[?25l';
const QUESTION = /(?:\?|[[(]y(?:es)?\/no?[\])]:?)$/i;
const INVITATION = /\?(?:\s|$)|[:>›»\])]$|^\W*(?:please )?(?:enter|select|choose|pick|type|press (?:enter|any))\b/i;
const WANTS_TERMINAL =
  /\b(?:not an? (?:tty|terminal|interactive)|(?:requires|needs) (?:an? )?(?:interactive|terminal|tty))\b|\/dev\/tty\b|raw mode is not supported/i;
const LOST_ITS_INPUT = /\bEOF|\baborted\b|\bprompt\b/i;
/** Some servers also end when their input does. */
const SERVES = /\/\/(?:localhost|127\.0\.0\.1|0\.0\.0\.0)\b/;
/** Room for a word such as "Aborted." */
const LAST_WORDS = 80;

const textOf = ({ stdout }: Ended) => printable(endOf(stdout)).trim();
const lastRows = (text: string) =>
  text
    .split('\n')
    .flatMap((row) => row.trim() || [])
    .slice(-4);

/** A command that has just run with no input. */
interface Ran {
  command: string;
  before: Checkpoint;
  ended: Ended;
  printedLine: boolean;
}

/** Gives the prompt, or the command's own words for its want of a terminal. Undefined for one that runs alone. */
export async function promptOf({ command, before, ended, printedLine }: Ran, stage: Stage) {
  const [raw, said] = [endOf(ended.stdout), textOf(ended)];
  const rows = lastRows(said);
  const last = rows.at(-1) ?? '';
  if (SERVES.test(said)) return undefined;
  if (ended.timedOut) return QUESTION.test(last) ? last : undefined;
  const complaint = (hasFailed(ended) ? rows : [last]).find((row) => WANTS_TERMINAL.test(row));
  const isOpenEnded = said !== '' && (raw.includes(HIDES_CURSOR) || !raw.endsWith('\n'));
  const mayAsk = rows.some((row) => INVITATION.test(row)) || (hasFailed(ended) && LOST_ITS_INPUT.test(said));
  if (!complaint && !isOpenEnded && !mayAsk && said !== '') return undefined;

  const after = await stage.copy.save();
  const didWork = !isDeepStrictEqual(before, after);
  if (complaint && !printedLine && (hasFailed(ended) || !didWork)) return complaint;
  if (didWork && !isOpenEnded) return undefined;

  // The look only raises the doubt. A command that waits for an answer does not end while its input is open.
  await stage.copy.restore(before);
  const held = await stage.withOpenInput(command, 1500 + 3000 * ended.seconds);
  await stage.copy.restore(after);
  if (!held.timedOut) return undefined;
  const drawn = textOf(held);
  const wentOn = said.length - drawn.length > (didWork ? 0 : LAST_WORDS);
  if (wentOn && !hasFailed(ended)) return undefined;
  const prompt = drawn.split('\n').flatMap((row) => row.trim() || []);
  return prompt.findLast((row) => /\?|:$/.test(row)) ?? prompt.at(-1) ?? '';
}
