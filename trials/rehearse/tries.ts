// Tries the commands that a step's lines name, and undoes them, so that the scenario goes on from where it was.
import { UNKNOWN } from '../../analyzer/calls/complaints.ts';
import { quoted } from '../../analyzer/findings/findings.ts';
import type { Ask } from '../../analyzer/lines/asks.ts';
import type { Showing } from '../../analyzer/showing.ts';
import { printable } from '../../lib/text/printable.ts';
import type { StandIn, StepResult, Try } from './stand-in.ts';
import { Stuck } from './stuck.ts';

/** What a program prints in the place of a value that it does not have. */
const NO_VALUE = /[ ="'/](?:undefined|null|NaN|\[object Object\])(?![\w-])/;

interface Attempt extends Try {
  /** Why it failed, and the row of the transcript that shows it. */
  fault?: { stuck: Stuck; row: number };
}

/** Tries the commands of one line. */
class LineTrier {
  constructor(
    private readonly standIn: StandIn,
    private readonly line: Showing,
    private readonly printer: string,
    private readonly output: string,
  ) {}

  async all(): Promise<Try[]> {
    const { standIn, line } = this;
    const asks = standIn.asksOf(line, standIn.programsAfter(this.printer));
    if (!asks.some(({ kind }) => kind === 'run' || kind === 'flag'))
      return [standIn.tried(line, line.text, 'not tried', 'The line names no command.')];
    const isAlternative = (ask: Ask) => ask.lead && asks.find(({ item }) => item === ask.item) !== ask;
    const inOrder = await this.inOrder(asks.filter((ask) => !isAlternative(ask)));
    const [first] = inOrder.keys();
    const tried: Try[] = [];
    for (const ask of asks) {
      // The items of a list may be steps or choices, so one is at fault only if it fails both ways.
      const mayBeChoice = ask.lead && ask !== first && inOrder.get(ask)?.fault !== undefined;
      const attempts = isAlternative(ask) || mayBeChoice ? await this.inOrder([ask]) : inOrder;
      const attempt = attempts.get(ask);
      if (!attempt) continue;
      const { fault, ...result } = attempt;
      if (fault) standIn.fail(fault.stuck, line, fault.row);
      tried.push(result);
    }
    return tried;
  }

  /** Each ask finds the files as those before it left them. Afterwards all is undone. */
  private inOrder(asks: Ask[]): Promise<Map<Ask, Attempt>> {
    return this.standIn.stage.copy.undoing(async () => {
      const attempts = new Map<Ask, Attempt>();
      const undone: Ask[] = [];
      for (const ask of asks) {
        const attempt = await this.attempt(ask, this.isBullet(ask) ? [] : undone);
        if (attempt) attempts.set(ask, attempt);
        if (ask.kind !== 'read' && attempt?.result !== 'accepted') undone.push(ask);
      }
      return attempts;
    });
  }

  /** Bullets have no order, so an item that opens with one does not wait for those above it. */
  private isBullet({ lead, item = 0 }: Ask): boolean {
    const text = this.line.text.split('\n')[item] ?? '';
    const row = printable(this.output)
      .split('\n')
      .findLast((each) => each.includes(text));
    return lead && /^\s*[-*•] (?!then\b)/i.test(row ?? '');
  }

  /** `undone` are the earlier steps that this one may need, and that were not done. */
  private async attempt(ask: Ask, undone: Ask[]): Promise<Attempt | undefined> {
    const { standIn, line, printer } = this;
    try {
      const command = await standIn.commandFor(ask, printer, standIn.programsAfter(printer));
      return command === undefined ? undefined : await this.run(command, ask, undone);
    } catch (error) {
      if (!(error instanceof Stuck)) throw error;
      const mayMakeProgram = undone.some(({ kind, text }) => kind === 'run' || ask.text.includes(text));
      const isFault = error.fault === 'rejected' || (error.fault === 'missing-program' && !mayMakeProgram);
      return isFault ? this.failed(ask.text, error) : standIn.tried(line, ask.text, 'not tried', error.message);
    }
  }

  private async run(command: string, ask: Ask, undone: Ask[]): Promise<Attempt> {
    const { standIn, line } = this;
    const { recording } = standIn;
    const {
      refusal = '',
      refused,
      stranded,
      failure,
      timedOut,
    } = await recording.branch(() => standIn.runAsTold(command));
    const accepted = (why: string) => standIn.tried(line, command, 'accepted', why);
    const unproven = (why: string) => {
      recording.dropBranch();
      return standIn.tried(line, command, 'not tried', `${quoted(command, 200)} failed, perhaps ${why}`);
    };
    // Prose does not say whether a flag takes a value, so only a flag that the tool does not know is the line's fault.
    if (ask.kind === 'flag' && (refused || stranded) && !(UNKNOWN.test(refusal) && refusal.includes(ask.flag)))
      return unproven('for want of a value. Give the whole command in an analyze.expect rule.');
    if (refused) return this.failed(command, refused);
    if (timedOut) return accepted('it ran until it was stopped');
    if (!failure) return accepted('');
    if (NO_VALUE.test(command))
      return this.failed(command, stranded ?? new Stuck('dead-end', `${quoted(command, 200)} ${failure}`));
    if (!stranded) return accepted('it failed, and printed a line to go on with');
    return undone.length > 0 ? unproven('because a step before it was not done.') : this.failed(command, stranded);
  }

  private failed(command: string, stuck: Stuck): Attempt {
    const { standIn, line } = this;
    return {
      ...standIn.tried(line, command, 'failed', stuck.message),
      fault: { stuck, row: standIn.recording.lastRow },
    };
  }
}

/** `met` holds the lines that this scenario has tried. */
export async function tryLines(
  standIn: StandIn,
  { text, output = '', showings, conditional }: StepResult,
  met: Set<string>,
) {
  const isNew = (line: Showing) => {
    const key = `${line.line} ${line.text}`;
    const wasMet = met.has(key);
    met.add(key);
    return !wasMet;
  };
  const tried: Try[] = [];
  for (const line of showings.filter(isNew)) tried.push(...(await new LineTrier(standIn, line, text, output).all()));
  for (const line of conditional.filter(isNew))
    tried.push(standIn.tried(line, line.text, 'not tried', 'The line holds only in some case.'));
  return tried;
}
