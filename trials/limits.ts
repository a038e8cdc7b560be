import { join } from 'node:path';
import { limitsOfCopy } from './copy/limits.ts';
import { isPythonEnvironment, topFor } from './copy/original.ts';
import { gitIn, ignoredIn } from './copy/repository.ts';
import type { Plan } from './plan.ts';

const NO_BUILD = /(?:^|\/)(?:\.[^/]+|node_modules|__pycache__|[^/]+\.egg-info)\/$/;

/** A ref gets today's ignored files, and so what was built from today's code. */
function staleBuilds({ variants, tasks }: Plan, top: string): string[] {
  const differs = (commit: string) => gitIn(top, ['diff-index', '--quiet', '-w', commit, '--']) === undefined;
  const unbuilt = variants.filter(({ commit, setup }) => commit && !setup && differs(commit));
  if (unbuilt.length === 0 || tasks.every(({ setup }) => setup)) return [];
  const isBuild = (path: string) => path.endsWith('/') && !NO_BUILD.test(path) && !isPythonEnvironment(join(top, path));
  const folders = ignoredIn(top).filter(isBuild).slice(0, 3).join(', ');
  const note = ({ name }: { name: string }) =>
    `The variant "${name}" has its ref's code, but today's ${folders}. If that is built from the code, give it a setup, such as: npm run build`;
  return folders ? unbuilt.map(note) : [];
}

/** What the copies of a trial cannot make their own, each with the setup that mends it. */
export async function limitsOf(plan: Plan, env: NodeJS.ProcessEnv): Promise<string[]> {
  const original = { root: plan.root, env };
  return [...(await limitsOfCopy(original)), ...staleBuilds(plan, topFor(original))];
}
