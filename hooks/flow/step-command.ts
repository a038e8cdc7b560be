// The step from the user's own command, under `step.run`.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { MINUTE, milliseconds } from '../../config/duration.ts';
import { mask } from '../../lib/text/mask.ts';
import { printable } from '../../lib/text/printable.ts';
import { UserError } from '../../lib/text/user-error.ts';
import { remembered } from '../checkout.ts';
import { pathIn, runShell } from '../programs.ts';
import type { Project } from '../project.ts';
import { attempt, writeState } from '../state/store.ts';
import { modifiedAt } from './files.ts';
import { commandFor, NAME_VARIABLE } from './template.ts';

export interface OwnLines {
  next: string;
  why: string | null;
}

type Settings = NonNullable<Project['config']['step']>;

/** Set for the step command. If that asked nextline for the step, the two would call each other without end. */
const ASKING = 'NEXTLINE_ASKING';

const hangMark = ({ local }: Project) => join(local, 'seen', 'step-hung.json');

/** After a hang, what would run the command at every tool call leaves it alone for a while. */
export const hungLately = (project: Project): boolean => Date.now() - modifiedAt(hangMark(project)) < 5 * MINUTE;

function ask(project: Project, { run, timeout = '5s' }: Settings, name: string) {
  const env = { PATH: pathIn(project.root, process.env), [NAME_VARIABLE]: name, [ASKING]: '1' };
  const { stdout, failure, exit } = runShell(commandFor(run, name), {
    cwd: project.root,
    timeout: milliseconds(timeout),
    env,
  });
  if (failure && exit === undefined) attempt(() => writeState(hangMark(project), {}));
  else if (hungLately(project)) attempt(() => rmSync(hangMark(project)));
  return { stdout, failure };
}

/** The first `next:` row that it prints, with the `why:` row that is nearest before it, or else the first after. */
export function commandLines(project: Project, settings: Settings, name: string): OwnLines | undefined {
  if (process.env[ASKING]) return undefined;
  const { stdout, failure } = remembered(project, `step ${name}`, () => ask(project, settings, name));
  if (failure)
    throw new UserError(mask(`The step command \`${settings.run}\` ${failure}. Mend it, or "step" in nextline.yaml.`));
  const rows = printable(stdout).split('\n');
  const [nexts = [], whys = []] = [/^\s*next:(.*)/i, /^\s*why:(.*)/i].map((label) =>
    rows.map((row) => label.exec(row)?.[1]?.trim()),
  );
  const at = nexts.findIndex(Boolean);
  const next = nexts[at];
  return next ? { next, why: whys.slice(0, at).findLast(Boolean) ?? whys.find(Boolean) ?? null } : undefined;
}
