// Spares a hook from asking git the same question after every tool call.
import { join } from 'node:path';
import { gitFolder } from '../checkout.ts';
import type { Project } from '../project.ts';
import { attempt, fileName, readState, writeState } from '../state/store.ts';
import { fingerprintOf } from './listing.ts';

/** git writes one of these whenever it stages, commits or moves HEAD. */
const SIGNS = ['index', 'HEAD', 'logs/HEAD'];

/** git's answer about some files. It is asked again only once one of them, or what git holds, has changed. */
export function settled<Answer>(project: Project, question: string, files: string[], ask: () => Answer): Answer {
  const { top, local } = project;
  if (!top) return ask();
  const state = fingerprintOf([...files, ...SIGNS.map((sign) => join(gitFolder(top), sign))]);
  const file = join(local, 'seen', `git-${fileName(question)}.json`);
  const last = readState<{ state: string; answer: Answer }>(file);
  if (last?.state === state) return last.answer;
  const answer = ask();
  attempt(() => writeState(file, { state, answer }));
  return answer;
}
