import { settingsOf } from '../../config/settings.ts';
import { clip, oneLine } from '../../lib/text/printable.ts';
import type { Question } from '../../vendors/host.ts';
import type { Project } from '../project.ts';
import type { Handler } from './handler.ts';

const CLASSES: Record<string, string> = {
  'one-way': 'a decision that is hard to take back',
  scope: 'what is part of the work, and what is not',
  plan: "approval of an item's plan. Name the item",
  review: 'approval of one pull request. Name it, as #12',
  exception: 'leave to skip one gap. Name it as the board does, as #12/tests',
};

const classesOf = ({ config }: Project) => settingsOf(config.questions)?.classes ?? CLASSES;

export const classList = (project: Project): string =>
  Object.entries(classesOf(project))
    .map(([name, meaning]) => `[${name}] ${meaning}`)
    .join('\n');

/** A class is the question's label, or opens its text as `[scope]` or `scope:`. */
export function classOf(project: Project, { text, label }: Question): string | undefined {
  const opening = /^\s*(?:\[([\w -]+)\]|([\w -]+):)/.exec(text);
  return [opening?.[1] ?? opening?.[2] ?? '', label.replace(/[[\]:]/g, '')]
    .map((word) => word.trim().toLowerCase().replaceAll(' ', '-'))
    .find((word) => Object.hasOwn(classesOf(project), word));
}

export const questionClasses: Handler<'beforeTool'> = ({ call }, { project }) => {
  const unclassed = project.config.questions && call.questions.find((question) => !classOf(project, question));
  if (!unclassed) return undefined;
  const ask = 'Start it with one of these and ask again. If none fits, decide it yourself.';
  return { refuse: `"${clip(oneLine(unclassed.text), 80)}" has no class. ${ask}\n${classList(project)}` };
};
