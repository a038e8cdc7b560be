import { existsSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { quoted } from '../../../analyzer/findings/findings.ts';
import type { Outcome } from '../../../analyzer/gate/check.ts';
import type { Scenario } from '../../../config/rehearse.ts';
import { readText } from '../../../lib/files/encoding.ts';
import { causeOf, UserError } from '../../../lib/text/user-error.ts';
import type { Project } from '../../project.ts';
import type { Rehearsal } from '../rehearse.ts';
import type { RehearsedStep } from '../stand-in.ts';
import { differenceOf } from './difference.ts';
import { Masker } from './stable.ts';
import {
  assertSnapshot,
  parseSnapshot,
  readingOf,
  rowsOf,
  type Snapshot,
  type SnapshotStep,
  snapshotText,
  textOfRow,
} from './text.ts';

const typedIn = (scenario?: Scenario) => [scenario?.setup, scenario?.commands].flat().join('\n');

/** Two plays of a scenario as one, in which what was generated is masked. */
function stableSteps(scenario: Scenario, first: SnapshotStep[], second: SnapshotStep[]): SnapshotStep[] {
  const masker = new Masker(typedIn(scenario));
  const [ours = [], theirs = []] = [first, second].map((steps) => steps.flatMap(({ rows }) => rows));
  const stable = Array.from({ length: Math.max(ours.length, theirs.length) }, (_, at) => {
    const [row, again] = [ours[at], theirs[at]];
    const masked = row && again && masker.stable(row, again);
    if (masked) return masked;
    const [one, other] = [row, again].map((each) => (each ? quoted(textOfRow(each), 200) : 'nothing'));
    throw new UserError(
      `The scenario ${scenario.name} cannot be recorded: one play gave ${one}, and the next ${other}. If the tool keeps state outside the project, point it at the copy under rehearse.env.`,
    );
  });
  return first.map(({ rows }) => ({ rows: stable.splice(0, rows.length) }));
}

/** A project's snapshot, which need not exist yet. */
export class SnapshotFile {
  /** Its path from the working directory. */
  readonly name: string;
  private stored: Snapshot | undefined;
  private readonly reading: string;
  private readonly scenarios: Scenario[];

  /** Throws a UserError for a file that cannot be used. One that is `renewed` whole may be damaged, or read otherwise. */
  constructor({ configFile = '', config, cwd, settings }: Project, renewed: boolean) {
    const path = resolve(dirname(configFile), config.rehearse?.snapshot ?? 'nextline.snap');
    this.name = relative(cwd, path);
    this.reading = readingOf(settings);
    this.scenarios = config.rehearse?.scenarios ?? [];
    if (!existsSync(path)) return;
    const text = this.read(path);
    if (renewed && text.trim()) assertSnapshot(text, this.name);
    try {
      this.stored = parseSnapshot(text, this.name);
    } catch (error) {
      if (!renewed) throw error;
    }
    if (renewed || this.stored?.reading === this.reading) return;
    const [was, is] = [this.stored?.reading, this.reading].map((flags) => flags || 'no --hints or --marker');
    throw new UserError(
      `${this.name} was made with ${was}, and this run has ${is}. Use the same, best under analyze in nextline.yaml, or make the whole snapshot again with --update-snapshot.`,
    );
  }

  get exists(): boolean {
    return this.stored !== undefined;
  }

  private read(path: string): string {
    try {
      return readText(path);
    } catch (error) {
      throw new UserError(`Cannot read ${this.name}: ${causeOf(error)}. Check the path and its permissions.`);
    }
  }

  private differenceOf(name: string, steps: RehearsedStep[]) {
    const typed = typedIn(this.scenarios.find((each) => each.name === name));
    return differenceOf(name, this.stored?.scenarios.get(name) ?? [], steps.map(rowsOf), typed);
  }

  /** One for each scenario that was played, and for each that only the snapshot still has. */
  outcomesOf(played: Pick<Rehearsal, 'name' | 'steps'>[]): Outcome[] {
    const { stored } = this;
    if (!stored) return [];
    const gone = [...stored.scenarios.keys()].filter((name) => !this.scenarios.some((each) => each.name === name));
    return [...played, ...gone.map((name) => ({ name, steps: [] }))].map(({ name: scenario = '', steps }) => {
      const { sentence, text = scenario, row = 1, diff } = this.differenceOf(scenario, steps) ?? {};
      const place = { file: this.name, row };
      const about = { rule: 'snapshot', line: 'snapshot', source: 'snapshot', text, scenario, place } as const;
      if (!diff) return { ...about, status: 'passed', message: '', fix: '' };
      const message = gone.includes(scenario)
        ? `The snapshot has the scenario ${quoted(scenario)}, and the config does not.`
        : stored.scenarios.has(scenario)
          ? `In the scenario ${scenario}, ${sentence}`
          : `The scenario ${scenario} is not in the snapshot yet.`;
      return { ...about, status: 'failed', message, fix: 'Mend the line, or accept the change.', diff };
    });
  }

  /**
   * Takes in what was played, and gives the file's new text. A scenario that still fits stays as it is written. Any other is
   * played `again`, since what differs between two plays was generated.
   */
  async renew(played: Rehearsal[], again: (scenario: Scenario) => Promise<RehearsedStep[]>): Promise<string> {
    const scenarios: Snapshot['scenarios'] = new Map();
    for (const scenario of this.scenarios) {
      const { name } = scenario;
      const steps = played.find((each) => each.name === name)?.steps;
      const isNew = steps && this.differenceOf(name, steps);
      const recorded = isNew
        ? stableSteps(scenario, steps.map(rowsOf), (await again(scenario)).map(rowsOf))
        : this.stored?.scenarios.get(name);
      if (recorded) scenarios.set(name, recorded);
    }
    this.stored = { reading: this.reading, scenarios };
    return snapshotText(this.stored);
  }
}
