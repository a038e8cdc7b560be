// A baseline without settings was made by release 0.1. It cannot list what that release did not see, or saw otherwise.
import { parseCommandLine } from '../../lib/shell/parse.ts';
import { programName } from '../../lib/shell/wrappers.ts';
import { groupBy } from '../../lib/text/lists.ts';
import { words } from '../../lib/text/words.ts';
import { type Invocation, invocationOf } from '../calls/invocation.ts';
import { speaks } from '../calls/nature.ts';
import { rateOf } from '../figures.ts';
import type { Showing } from '../showing.ts';
import { isJudged } from '../verdicts.ts';
import type { Allowance, Baseline } from './baseline.ts';

/** The wrappers that it saw through. */
const WRAPPERS =
  words(`env sudo doas timeout gtimeout time nice nohup setsid stdbuf command builtin exec xargs cross-env npx
  pnpx bunx npm pnpm yarn bun bundle poetry pipenv pipx uv uvx deno node tsx ts-node python ruby bash sh zsh dash eval`);

/** That release often gave a line to the wrong verb of a chain, and took a wrapper that it did not know for the source. */
function hadOtherSource({ printed }: Showing): boolean {
  const parts = parseCommandLine(printed?.call ?? '')
    .commands.map(invocationOf)
    .filter(speaks);
  const isWrapped = ({ program, command }: Invocation) => {
    const first = programName(command.text.split(' ').find((word) => !word.includes('=')) ?? '');
    return first !== program && !WRAPPERS.has(first);
  };
  return new Set(parts.map(({ source }) => source)).size > 1 || parts.some(isWrapped);
}

/** Whether release 0.1 found this showing too, and gave it to the same source. */
export const wasSeen = (showing: Showing): boolean => showing.seenByRelease !== false && !hadOtherSource(showing);

/** A line's id changes with its source, so a line whose source has been corrected is known by its text. */
export function allowanceByPattern({ lines }: Baseline, pattern: string, ids: Set<string>): Allowance | undefined {
  const same = Object.entries(lines).flatMap(([id, entry]) => (entry.pattern === pattern && !ids.has(id) ? entry : []));
  // Of two runs, the longer comes last and stands.
  same.sort((a, b) => (a.longestRun ?? 0) - (b.longestRun ?? 0));
  return same.length > 0 ? Object.assign({}, ...same) : undefined;
}

/** The longest run of a line in which that release saw every showing. */
export function longestRunSeen(showings: Showing[]): number {
  let longest = 0;
  for (const same of groupBy(showings, ({ file, session, agent, text }) =>
    [file, session, agent, text].join('\n'),
  ).values()) {
    let run = 0;
    for (const showing of same) {
      run = wasSeen(showing) ? Math.min(run + 1, showing.run) : 0;
      longest = Math.max(longest, run);
    }
  }
  return longest;
}

/** Whether that release may have found this compliance sufficient: where it may have judged otherwise, the doubt counts for the line. */
export function mayHaveComplied(showings: Showing[], min: number, minShowings: number, known?: Allowance): boolean {
  // It called a window moot in which the agent only looked around.
  const sure = showings.filter((each) => wasSeen(each) && isJudged(each.verdict) && each.following !== null);
  const missed = sure.filter(({ verdict }) => verdict !== 'followed').length;
  if (!known?.compliance && sure.length < minShowings) return true;
  const followed = showings.filter((each) => each.verdict === 'followed' || !wasSeen(each)).length;
  const allowed = known?.compliance ? Math.min(min, rateOf(known.compliance)) : min;
  if (rateOf({ followed, of: followed + missed }) >= allowed) return true;
  // It also counted showings that are none. Losing those lowers a rate without adding a miss.
  const { followed: before = 0, of = 0 } = known?.compliance ?? {};
  return missed <= of - before && followed >= before / 2;
}
