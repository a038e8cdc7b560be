import { copyFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CONFIG_NAME } from '../../config/find.ts';
import type { Scenario } from '../../config/rehearse.ts';
import type { Checkpoint } from '../copy/checkpoints.ts';
import { Copy } from '../copy/copy.ts';
import type { Project } from '../project.ts';
import { redactor } from '../redact.ts';
import { Scratch } from '../scratch.ts';
import { secretsInFiles } from '../secrets.ts';
import { followFrom } from './follow.ts';
import { Recording } from './recording.ts';
import { play } from './scenario.ts';
import { Stage } from './stage.ts';
import { StandIn } from './stand-in.ts';

const DEFAULT_STEPS = 50;

/** Plays one thing after another in one copy of a project, which it puts back in between. */
export class Rehearser {
  private made: { scratch: Scratch; copy?: Copy; start?: Checkpoint } | undefined;
  private readonly steps: number;
  private readonly signal: AbortSignal | undefined;

  constructor(
    readonly project: Project,
    { steps, signal }: { steps?: number | undefined; signal?: AbortSignal | undefined },
  ) {
    this.steps = steps ?? project.config.rehearse?.steps ?? DEFAULT_STEPS;
    this.signal = signal;
  }

  /** Plays a scenario, or follows the lines from a command. What it started has ended by the time it returns. */
  async play(what: Scenario | string): Promise<StandIn> {
    const { project, signal } = this;
    const copy = await this.freshCopy();
    // A scenario is the same from whichever folder of the project it is asked for.
    const isAtRoot = typeof what !== 'string' && dirname(project.configFile ?? '') === project.root;
    const scratch = new Scratch(signal);
    try {
      const stage = new Stage(project, isAtRoot ? project.root : project.cwd, copy, scratch);
      const recording = new Recording(project.settings, redactor(project.env, secretsInFiles(copy.top)));
      const standIn = new StandIn(stage, recording, project.config.rehearse ?? {});
      await (typeof what === 'string' ? followFrom(standIn, what, this.steps) : play(standIn, what, this.steps));
      signal?.throwIfAborted();
      return standIn;
    } finally {
      await scratch.close();
    }
  }

  /** Keeps the copy as the last play left it, and gives its path. */
  async keep(): Promise<string | null> {
    const kept = await this.made?.copy?.keep();
    await this.close();
    return kept ?? null;
  }

  async close(): Promise<void> {
    await this.made?.scratch.close();
    this.made = undefined;
  }

  private async freshCopy(): Promise<Copy> {
    this.made ??= { scratch: new Scratch(this.signal) };
    const { made, project } = this;
    if (made.copy && made.start) {
      await made.copy.restore(made.start);
      return made.copy;
    }
    made.copy = await Copy.of(project, made.scratch);
    if (project.configFile) {
      rmSync(join(made.copy.root, CONFIG_NAME), { force: true });
      copyFileSync(project.configFile, join(made.copy.root, CONFIG_NAME));
    }
    made.start = await made.copy.save();
    return made.copy;
  }
}
