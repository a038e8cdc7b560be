import { groupBy } from '../../lib/text/lists.ts';
import { wordsOf } from '../calls/complaints.ts';
import type { Invocation } from '../calls/invocation.ts';
import { isCommonTool, speaks } from '../calls/nature.ts';
import { isUsage, missingProgram } from '../calls/refused-words.ts';
import type { Details, Trouble } from '../digest/details.ts';
import type { Step } from '../digest/digest.ts';
import { partsOf, ran } from '../digest/step.ts';
import type { PlacedShowing } from '../judge/placed.ts';
import { refusalIn } from '../judge/refusal.ts';

/** One command of a call, with what became of it. */
export interface Use {
  part: Invocation;
  index: number;
  /** The one that it counts for. Where a wrapper such as `timeout` is missing, the program behind it never ran. */
  program: string;
  refusal: string | undefined;
  /** The refusal says that the program could not be started. */
  missing: boolean;
  /** The call failed, and no other program of the call can be the cause. */
  failed: boolean;
  /** The call's output is this program's alone. */
  sole: boolean;
  /** It printed a line that reached the model. */
  guided: boolean;
  /** The forms of those of them that ask for something outright. */
  forms: string[];
  /** The programs that its output went through. */
  filters: Invocation[];
}

const MAX_FILTERS = 20;
const PASSES_ALL = /^(?:tee|cat)$/;

function filtersAfter(parts: Invocation[], index: number): Invocation[] {
  const filters: Invocation[] = [];
  for (let at = index + 1, part = parts[at]; part?.command.piped; part = parts[++at]) {
    if (speaks(part) || at > index + MAX_FILTERS) return [];
    if (!PASSES_ALL.test(part.program)) filters.push(part);
  }
  return filters;
}

/** "Missing argument" could be about any command of a chain. One that it names is likelier, and `cd` least likely. */
function suspicion({ part, refusal }: { part: Invocation; refusal: string }): number {
  const isNamed = wordsOf(refusal).includes(part.program);
  return 4 * Number(isNamed) + 2 * Number(speaks(part)) + Number(!isCommonTool(part.program));
}

/** The calls of one timeline, taken apart by the same rules as the verdicts. */
export class Calls {
  readonly troubles: Map<number, Trouble>;
  private readonly lines;

  constructor(
    private readonly steps: Step[],
    details: Details,
    placed: PlacedShowing[],
  ) {
    this.troubles = new Map(details.troubles.map((trouble) => [trouble.step, trouble]));
    const delivered = placed.filter(({ found }) => found.delivered);
    this.lines = groupBy(delivered, ({ step }) => step);
  }

  usesOf(index: number, step: Step): Use[] {
    const parts = partsOf(step);
    const refusals = this.refusalsOf(index);
    const printing = parts.filter((part) => speaks(part) || (part.voice === 'displays' && !part.command.piped));
    const lines = this.lines.get(step) ?? [];
    const printers = new Set(printing.map(({ program }) => program));
    const isRefused = refusals.some(Boolean);
    return parts.map((part, at) => {
      const sole = printers.size > 0 ? printers.size === 1 && printers.has(part.program) : at === 0;
      const refusal = refusals[at];
      const missing = refusal && missingProgram(refusal, part);
      const own = lines.filter(({ source }) => source === part.source || source === part.program);
      return {
        part,
        index: at,
        program: missing || part.program,
        refusal,
        missing: Boolean(missing),
        failed: step.status === 'failed' && (isRefused ? refusal !== undefined : sole),
        sole,
        guided: own.length > 0,
        forms: own.flatMap(({ found }) => (found.conditional ? [] : found.form)),
        filters: filtersAfter(parts, at),
      };
    });
  }

  /** For each command of a call, the words in which it was refused. One complaint refuses one command. */
  refusalsOf(index: number): (string | undefined)[] {
    const step = this.steps[index];
    const complaints = this.troubles.get(index)?.complaints ?? [];
    if (!step || !ran(step) || (complaints.length === 0 && step.exit !== 127)) return [];
    const parts = partsOf(step);
    const claims = parts.flatMap((part) => {
      const refusal = part.program && refusalIn(step, part, complaints);
      return refusal ? { part, refusal } : [];
    });
    const worded = claims.filter(({ refusal }) => !isUsage(refusal));
    const byRefusal = groupBy(worded.length > 0 ? worded : claims, ({ refusal }) => refusal);
    const refused = [...byRefusal.values()].map((same) => same.sort((a, b) => suspicion(b) - suspicion(a))[0]);
    const byPart = new Map(refused.map((claim) => [claim?.part, claim?.refusal]));
    return parts.map((part) => byPart.get(part));
  }
}
