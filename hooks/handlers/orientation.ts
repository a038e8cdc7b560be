import { resolve } from 'node:path';
import { settingsOf } from '../../config/settings.ts';
import { readText } from '../../lib/files/encoding.ts';
import { mask } from '../../lib/text/mask.ts';
import { plural, printable } from '../../lib/text/printable.ts';
import { boardLines, readBoard } from '../board/board.ts';
import { sectionText } from '../flow/markdown.ts';
import { stepOf } from '../flow/step.ts';
import { subjectInProgress } from '../flow/subjects.ts';
import { cliOf, type Project } from '../project.ts';
import { attempt } from '../state/store.ts';
import type { Handler } from './handler.ts';
import { classList } from './questions.ts';
import { REVIEW_FORM } from './reviews.ts';

const WAY =
  'Do what the last "next" line says before anything else. The stage comes from the files, so there is nothing to tick off.';

function howToCall(project: Project): string {
  const { subject, stages, step, verbs = {} } = project.config;
  const cli = cliOf(project);
  const names = Object.keys(verbs);
  return [
    'This project uses nextline.',
    stages && `\`${cli} next\` gives the step to take, and \`${cli} status\` every stage.`,
    step && `\`${cli} next\` gives the step to take.`,
    names.length > 0 && `\`${cli} run <verb>${subject ? ' <name>' : ''}\` runs a verb: ${names.join(', ')}.`,
    `\`${cli} board\` lists what is open.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function sectionOf(
  { root }: Project,
  { file, section }: { file: string; section?: string | undefined },
): string | undefined {
  return attempt(() => sectionText(readText(resolve(root, file)), section))?.trim();
}

/** As many whole items as fit, from the start. */
function fitted(items: string[], limit: number, cli: string): string[] {
  const footer = (count: number) =>
    `${plural(count, 'more item')} did not fit. See \`${cli} board\`, and the files under orientation in nextline.yaml.`;
  const size = (text: string) => Buffer.byteLength(text) + 1;
  if (size(items.join('\n')) - 1 <= limit) return items;
  let room = limit - size(footer(items.length));
  const kept = items.findIndex((item) => {
    room -= size(item);
    return room < 0;
  });
  return [...items.slice(0, kept), footer(items.length - kept)];
}

export const orientation: Handler<'start'> = (_, { project, host, seen }) => {
  const { config } = project;
  const settings = settingsOf(config.orientation);
  if (!settings) return undefined;
  // A step command that fails is on the board.
  const step = attempt(() => stepOf(project, subjectInProgress(project)));
  const items = [
    howToCall(project),
    settings.way ?? ((config.stages || config.step) && WAY),
    config.questions && `Start each question to the owner with its class:\n${classList(project)}`,
    config.verdicts && `A reviewing subagent ends its report in this form:\n${REVIEW_FORM}`,
    ...Object.entries(config.documents ?? {}).map(([name, path]) => `The project's ${name}: ${path}`),
    step?.state !== 'idle' && step?.text,
    ...(settings.sections ?? []).map((each) => {
      const title = each.section ? `${each.section}, from ${each.file}` : each.file;
      return `\n# ${title}\n${mask(sectionOf(project, each) ?? '(not found)')}\n`;
    }),
    ...boardLines(readBoard(project)),
  ];
  const shown = fitted(
    items.flatMap((item) => (item ? [printable(item)] : [])),
    host.contextLimit,
    cliOf(project),
  );
  if (step && shown.includes(step.text)) seen.add(step, 'hook');
  return { context: shown.join('\n') };
};
