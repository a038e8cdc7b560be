import { words } from '../../lib/text/words.ts';
import { ACTIONS } from '../calls/verb.ts';
import type { Token } from './tokens.ts';
import { PROSE_VERBS, RUN_WORDS } from './vocabulary.ts';

/** Folders, and the hosts' own commands, which only a person can type. */
const NO_SKILLS = words(`tmp etc usr var opt bin dev home root mnt srv api app src docs health
  clear compact login logout exit quit resume help config model mcp plugin hooks permissions`);

/** In "use the right skill", no skill is named. */
const NO_NAMES = words(`right correct appropriate relevant matching corresponding same other next previous following
  above new best first last suggested recommended required installed`);

const MEANS = words('with via');
const SLASH_COMMAND = /^\/([a-z][\w-]*(?::[\w-]+)*)(?: |$)/;
const SKILL_CALL = /^Skill\(["']?([\w:-]+)["']?\)$/;
const KEBAB_CASE = /^[a-z]+(?:-[a-z]+){2,}$/;
const CAMEL_CASE = /^[a-z]+(?:[A-Z][a-z\d]+)+(?=$|\()/;
const SNAKE_CASE = /^[a-z][a-z\d-]*(?:_+[a-z\d-]+)+(?=$|\()/;

/** `job_status` does something, and `session_id` is a parameter. */
function isToolName(name: string): boolean {
  const pieces = name.split(/_+/);
  const acts = pieces.some((piece) => ACTIONS.has(piece) || PROSE_VERBS.has(piece));
  return pieces[0] === 'mcp' || (acts && !/^(?:ids?|name|path|type|size|token|key|mode)$/.test(pieces.at(-1) ?? ''));
}

/** A word or quotation of a line, with the words around it. */
interface Mention extends Token {
  /** The word before it, or before its "the". */
  verb: string;
  /** The word after it. */
  noun: string;
  afterThe: boolean;
  /** A word such as "use" stands two words before it, as in "use skill `x`". */
  asked: boolean;
}

const isName = ({ text, quote }: Mention) => /^[\w:-]+$/.test(text) && (quote !== '' || /[-_:]|[a-z][A-Z]/.test(text));

function skillIn(mention: Mention, opensClause: boolean): string | undefined {
  const { text, verb, noun, asked } = mention;
  const slashed = SLASH_COMMAND.exec(text)?.[1];
  if (slashed) return (RUN_WORDS.has(verb) || opensClause) && !NO_SKILLS.has(slashed) ? slashed : undefined;
  if (verb === 'skill') return isName(mention) && asked ? text : undefined;
  if (!RUN_WORDS.has(verb) && verb !== 'load') return undefined;
  const isPlainName = /^[a-z]+$/.test(text) && mention.afterThe && !NO_NAMES.has(text);
  return SKILL_CALL.exec(text)?.[1] ?? (noun === 'skill' && (isName(mention) || isPlainName) ? text : undefined);
}

function toolIn(mention: Mention): string | undefined {
  const { text, quote, verb, noun } = mention;
  const [snake] = SNAKE_CASE.exec(text) ?? [];
  if (MEANS.has(verb)) return quote === '`' && snake === text && isToolName(text) ? text : undefined;
  if (!RUN_WORDS.has(verb)) return undefined;
  if (noun === 'tool' && isName(mention)) return text;
  if (verb === 'call' && quote !== '' && KEBAB_CASE.test(text)) return text;
  // Compilers say "call useState()" of code, so only a name that opens with an action is taken for a tool's.
  const [camel = ''] = CAMEL_CASE.exec(text) ?? [];
  if (verb !== 'run' && ACTIONS.has(camel.replace(/[A-Z].*/, '')) && !/^(?:use|set)/.test(camel)) return camel;
  // With "run" and arguments it is a program.
  return verb === 'call' || verb === 'invoke' || (verb !== 'run' && isToolName(snake ?? '')) ? snake : undefined;
}

/** The tool or skill that `tokens[at]` asks for, if it does. */
export function namedAt(
  tokens: Token[],
  at: number,
  opensClause: boolean,
): { kind: 'tool' | 'skill'; name: string; text: string } | undefined {
  const token = tokens[at] as Token;
  const wordAt = (index: number) => tokens[index]?.text.toLowerCase() ?? '';
  const afterThe = wordAt(at - 1) === 'the';
  const verb = wordAt(afterThe ? at - 2 : at - 1);
  if (!token.text.startsWith('/') && !RUN_WORDS.has(verb) && !MEANS.has(verb) && verb !== 'load' && verb !== 'skill')
    return undefined;
  const asked = RUN_WORDS.has(wordAt(wordAt(at - 2) === 'the' ? at - 3 : at - 2));
  const mention = { ...token, verb, afterThe, asked, noun: token.gap === 'space' ? wordAt(at + 1) : '' };
  const skill = skillIn(mention, opensClause);
  const name = skill ?? toolIn(mention);
  return name ? { kind: skill ? 'skill' : 'tool', name, text: token.text } : undefined;
}
