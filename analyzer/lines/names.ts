import { words } from '../../text/words.ts';
import { ACTIONS } from '../commands/verb.ts';
import type { Token } from './tokens.ts';
import { PROSE_VERBS, RUN_WORDS } from './vocabulary.ts';

/** Folders, and the hosts' own commands, which only a person can type. */
const NO_SKILLS = words(`tmp etc usr var opt bin dev home root mnt srv api app src docs health
  clear compact login logout exit quit resume help config model mcp plugin hooks permissions`);

const SLASH_COMMAND = /^\/([a-z][\w-]*(?::[\w-]+)*)(?: |$)/;
const SKILL_CALL = /^Skill\(["']?([\w:-]+)["']?\)$/;
const SNAKE_CASE = /^[a-z][a-z\d-]*(?:_+[a-z\d-]+)+(?=$|\()/;

/** `job_status` does something, and `session_id` is a parameter. */
function isToolName(name: string): boolean {
  const pieces = name.split(/_+/);
  const acts = pieces.some((piece) => ACTIONS.has(piece) || PROSE_VERBS.has(piece));
  return pieces[0] === 'mcp' || (acts && !/^(?:ids?|name|path|type|size|token|key|mode)$/.test(pieces.at(-1) ?? ''));
}

/** The tool or skill that `tokens[at]` asks for, if it does. */
export function namedAt(
  tokens: Token[],
  at: number,
  opensClause: boolean,
): { kind: 'tool' | 'skill'; name: string; text: string } | undefined {
  const { text, gap } = tokens[at] as Token;
  const wordAt = (index: number) => tokens[index]?.text.toLowerCase() ?? '';
  const verb = wordAt(wordAt(at - 1) === 'the' ? at - 2 : at - 1);
  const told = RUN_WORDS.has(verb);
  const slashed = SLASH_COMMAND.exec(text)?.[1];
  if (slashed)
    return (told || opensClause) && !NO_SKILLS.has(slashed) ? { kind: 'skill', name: slashed, text } : undefined;
  const isMeans = /^(?:with|via)$/.test(verb) && tokens[at]?.quote === '`' && text.includes('_') && isToolName(text);
  const isCalledByName = verb === 'call' && /^[a-z]+(?:-[a-z]+){2,}$/.test(text) && tokens[at]?.quote !== '';
  if ((isMeans && /^\w+$/.test(text)) || isCalledByName) return { kind: 'tool', name: text, text };
  if (!told) return undefined;

  const noun = gap === 'space' ? wordAt(at + 1) : '';
  const isName = /^[\w:-]+$/.test(text) && (tokens[at]?.quote !== '' || /[-_:]/.test(text));
  const skill = SKILL_CALL.exec(text)?.[1] ?? (noun === 'skill' && isName ? text : undefined);
  if (skill) return { kind: 'skill', name: skill, text };
  if (noun === 'tool' && isName) return { kind: 'tool', name: text, text };
  const [tool] = SNAKE_CASE.exec(text) ?? [];
  // With "run" and arguments it is a program.
  const isCalled = verb === 'call' || verb === 'invoke' || (verb !== 'run' && isToolName(tool ?? ''));
  return tool && isCalled ? { kind: 'tool', name: tool, text } : undefined;
}
