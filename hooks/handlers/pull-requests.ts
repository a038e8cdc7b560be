import { settingsOf } from '../../config/settings.ts';
import { readText } from '../../lib/files/encoding.ts';
import { parseCommandLine } from '../../lib/shell/parse.ts';
import { resolvePath } from '../../lib/shell/paths.ts';
import { mask } from '../../lib/text/mask.ts';
import type { ToolCall } from '../../vendors/host.ts';
import { gapsOf } from '../board/board.ts';
import { deadlineOf } from '../board/cached.ts';
import { gapLine, isActionable } from '../board/gap.ts';
import { GitHub } from '../board/github.ts';
import { isAbout, readItems } from '../board/items.ts';
import { pullRequestSettings } from '../board/pull-request-gaps.ts';
import { readyBody, shortfalls, templateOf } from '../board/standard.ts';
import { ghCall } from '../doors/github.ts';
import { currentBranch } from '../git.ts';
import { attempt } from '../state/store.ts';
import type { Handler } from './handler.ts';

const BODY_FROM_ELSEWHERE = [
  '-f',
  '--fill',
  '--fill-first',
  '--fill-verbose',
  '-w',
  '--web',
  '-e',
  '--editor',
  '--recover',
];

/** The title and body of a `gh pr create` in the call. The body is undefined where only the shell knows it. */
function creationIn({ action, cwd }: ToolCall): { title: string; body: string | undefined } | undefined {
  if (action.tool !== 'shell' || !/\bpr\b/.test(action.command)) return undefined;
  const { commands } = parseCommandLine(action.command, cwd);
  for (const command of commands) {
    const create = ghCall(command, 'pr', 'create', 'new');
    if (!create || create.has('--dry-run')) continue;
    const title = create.value('-t', '--title')?.text ?? '';
    const [body, file] = [create.value('-b', '--body'), create.value('-F', '--body-file')];
    // The body then comes from the commits or from a person, and is judged once the pull request exists.
    if (!body && !file && create.has(...BODY_FROM_ELSEWHERE)) return { title, body: undefined };
    if (file?.text === '-') return { title, body: command.input || undefined };
    if (file) {
      const path = resolvePath(command.dir, file.text);
      const writer = commands.findLast(({ writes }) => writes.includes(path));
      return { title, body: writer ? writer.input || undefined : attempt(() => readText(path)) };
    }
    // `--body "$(cat <<EOF ...)"` is the usual way to pass several lines.
    const inner = commands.findLast(({ captured, input }) => captured && input && body?.text.includes(input.trim()));
    return { title, body: body?.dynamic && /^[$`]/.test(body.text) ? inner?.input : (body?.text ?? '') };
  }
  return undefined;
}

/** Context would arrive only after the pull request exists, so a first create that falls short is sent back. */
export const prStandard: Handler<'beforeTool'> = ({ call }, { project, session }) => {
  const settings = settingsOf(project.config.prStandard);
  const creation = settings && creationIn(call);
  if (!creation || !session.once('pr-standard')) return undefined;
  const { title, body } = creation;
  const items = readItems(project).data ?? [];
  const item = items.find((each) => isAbout({ title, body: body ?? '', branch: currentBranch(call.cwd) ?? '' }, each));
  const template = templateOf(project);
  const standard = settings.text ? [`The standard for a pull request here: ${settings.text}`] : [];
  const lacking = body === undefined ? [] : shortfalls(body, template, item);
  if (lacking.length === 0) return standard[0] ? { context: standard[0] } : undefined;
  const ask = 'Complete this body and create it again. It is sent back only once.';
  return {
    refuse: [
      `This pull request lacks ${lacking.join(', ')}.`,
      ...standard,
      ask,
      '',
      mask(readyBody(template, item)),
    ].join('\n'),
  };
};

export const prCreated: Handler<'afterTool'> = ({ call, result }, { project }) => {
  if (!project.config.prStandard && !pullRequestSettings(project)) return undefined;
  // gh prints the new address on a line of its own, and also when it says that one already exists.
  const url = result.text.match(/^https?:\/\/\S+\/pull\/\d+(?=\s*$)/gm)?.at(-1);
  if (!url || result.text.includes('already exists') || !creationIn(call)) return undefined;
  const pr = new GitHub(call.cwd, deadlineOf(project)).view(url);
  const gaps = gapsOf(project, pr).filter(isActionable);
  return gaps.length > 0 ? { context: [`#${pr.number} still lacks:`, ...gaps.map(gapLine)].join('\n') } : undefined;
};
