import { join } from 'node:path';
import type { Checkout } from '../checkout.ts';
import { appendRow, attempt, fileName, fingerprint, readRows } from '../state/store.ts';

type Speaker = 'verb' | 'hook' | 'asked';

/** A line that may not have reached the model, with the verb that printed it, if one did. */
export interface Unsure {
  text: string;
  verb?: string | undefined;
}

/** `step` is absent from a fix line.  */
type Line = { subject: string; line: string; step?: string | undefined; by: Speaker; unsure?: Unsure };
type Row = Line | { settled: true } | { compactions: number | null } | { joined: string } | { left: string };

/** A line, with the state behind it: the same words about a changed state are news. */
export interface Said {
  subject: string | null;
  text: string;
  fact: string | null;
  /** Of a step. A fix line has neither. */
  stage?: string | null;
  next?: string | null;
}

/** The lines that one session has seen since its context was last emptied. */
export class Seen {
  private readonly file: string;

  constructor({ local }: Checkout, session: string) {
    this.file = join(local, 'seen', `${fileName(session)}.jsonl`);
  }

  /** Who has said this line since the subject last had another. */
  speakers(said: Said): Speaker[] {
    const { subject, line } = keyOf(said);
    const lines = this.lines().filter((each) => each.subject === subject);
    return lines.slice(lines.findLastIndex((each) => each.line !== line) + 1).map(({ by }) => by);
  }

  /** Whether this is the step that was last told, perhaps for another reason. Undefined if none was. */
  isLastStep(said: Said): boolean | undefined {
    const { subject, step } = keyOf(said);
    const last = this.lines().findLast((each) => each.subject === subject && each.step);
    return last && last.step === step;
  }

  /** Notes that there is no step now, so that the last one is news if it comes back. */
  pause(idle: Said): void {
    if (this.isLastStep(idle) === false) this.add(idle, 'hook');
  }

  lastSubject(): string | undefined {
    return this.lines().at(-1)?.subject;
  }

  /** Where state cannot be written, nothing counts as seen, and this gives false. */
  add(said: Said, by: Speaker): boolean {
    return this.append({ ...keyOf(said), by });
  }

  /** For a line that may not arrive, such as one at the end of an output that is cut or redirected. */
  addUnsure(said: Said, verb?: string): void {
    this.append({ ...keyOf(said), by: verb ? 'verb' : 'hook', unsure: { text: said.text, verb } });
  }

  /** The last line, until it is known to have arrived. */
  unsure(): Unsure | undefined {
    return this.lines().at(-1)?.unsure;
  }

  /** Notes that it has. False where that cannot be written. */
  settle(): boolean {
    return this.append({ settled: true });
  }

  /** Arms every line again. A host that only keeps a count of compactions passes it, and each count acts once. */
  forget(compactions: number | null = null): void {
    const known = (row: Row) => 'compactions' in row && row.compactions === compactions;
    if (compactions === null || !readRows<Row>(this.file).some(known)) this.append({ compactions });
  }

  /** A subagent's commands cannot be told from its parent's. It starts having seen nothing. */
  join(agent: string): void {
    this.append({ joined: agent });
  }

  /** What was said while the subagent worked leaves with it. */
  leave(agent: string): void {
    this.append({ left: agent });
  }

  private append(row: Row): boolean {
    return (
      attempt(() => {
        appendRow(this.file, row);
        return true;
      }) ?? false
    );
  }

  /** Each subagent that is at work has a layer above its parent's, and the top one listens. */
  private lines(): Line[] {
    let layers: { agent?: string; lines: Line[] }[] = [{ lines: [] }];
    for (const row of readRows<Row>(this.file)) {
      if ('compactions' in row) layers = [{ lines: [] }];
      else if ('joined' in row) layers.push({ agent: row.joined, lines: [] });
      else if ('left' in row) layers = layers.filter(({ agent }) => agent !== row.left);
      else if ('settled' in row) delete layers.at(-1)?.lines.at(-1)?.unsure;
      else layers.at(-1)?.lines.push(row);
    }
    return layers.at(-1)?.lines ?? [];
  }
}

const keyOf = ({ subject, text, fact, stage, next }: Said) => ({
  subject: subject ?? '',
  line: fingerprint(`${text}\n${fact}`),
  step: stage === undefined ? undefined : fingerprint(`${stage}\n${next}`),
});
