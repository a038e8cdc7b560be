import type { SimpleCommand } from '../../shell/command.ts';
import { shellWord } from '../../shell/quote.ts';
import { isShell } from '../../shell/wrappers.ts';
import { words } from '../../text/words.ts';
import { git } from '../git.ts';
import { readArguments, textsOf } from './arguments.ts';
import { type GitCall, gitCall } from './git-call.ts';

/** git's everyday verbs, for which it need not be asked whether they are aliases. */
const OWN_VERBS = words(`add am apply bisect blame branch cat-file check-ignore checkout cherry-pick clean clone commit
  config describe diff fetch for-each-ref grep init log ls-files ls-remote ls-tree merge merge-base mv pull push rebase
  reflog remote reset restore rev-list rev-parse revert rm shortlog show stash status submodule switch tag worktree`);
const SSH_VALUED = '-b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -R -S -W -w';
/** `os.system("...")` and `execSync("...")` in a one-liner. */
const SHELLS_OUT = /\b(?:system|execSync|subprocess\.\w+)\(\s*(["'`])(.+?)\1/g;

export const isFedByXargs = ({ text, name }: SimpleCommand): boolean =>
  /\bxargs\s/.test(text.slice(0, Math.max(0, text.indexOf(` ${name.text} `)) + 1));

export const runsCode = ({ program }: SimpleCommand): boolean => /^(?:node|bun|python|ruby|perl)$/.test(program);

const lineOf = (texts: string[]) => texts.map(shellWord).join(' ');

function findActions(texts: string[]): string[] {
  const actions: string[][] = [];
  let open: string[] | undefined;
  for (const text of texts) {
    if (text === ';' || text === '+') open = undefined;
    else if (open) open.push(text);
    else if (/^-exec(?:dir)?$/.test(text)) {
      open = [];
      actions.push(open);
    }
  }
  return actions.map(lineOf);
}

function aliased({ verb, words, settings, dir }: GitCall): string[] {
  if (OWN_VERBS.has(verb) || !/^[\w-]+$/.test(verb)) return [];
  const key = `alias.${verb}`;
  const given = settings.findLast((setting) => setting.startsWith(`${key}=`))?.slice(key.length + 1);
  const alias = given ?? (dir && git(dir, ['config', '--get', key]));
  if (!alias || alias.split(' ')[0] === verb) return [];
  return [`${alias.startsWith('!') ? alias.slice(1) : `git ${alias}`} ${lineOf(textsOf(words))}`];
}

function runByGit(call: GitCall): string[] {
  const texts = textsOf(call.words);
  const after = (word: string) => (texts.includes(word) ? texts.slice(texts.indexOf(word) + 1) : []);
  if (call.verb === 'rebase') return textsOf(call.values('-x', '--exec'));
  if (call.verb === 'bisect') return [lineOf(after('run'))];
  if (call.verb !== 'submodule') return aliased(call);
  return [
    after('foreach')
      .join(' ')
      .replace(/^(?:-\S+ )+/, ''),
  ];
}

/** The command lines that a command hands on to be run here. `previous` is the one that may pipe into it. */
export function linesRunBy(command: SimpleCommand, previous: SimpleCommand | undefined): string[] {
  const { program, args, piped } = command;
  const texts = textsOf(args);
  if (piped && isShell(program) && previous && /^(?:echo|printf|cat)$/.test(previous.program)) {
    const readsScript = texts.some((text) => !text.startsWith('-') || text === '-n');
    const printed = textsOf(previous.args).filter((text) => !/^(?:-[en]+|%s(?:\\n)?)$/.test(text));
    return readsScript ? [] : [previous.input || printed.join(' ').replaceAll('\\n', '\n')];
  }
  if (program === 'find') return findActions(texts);
  if (program === 'trap') return texts.slice(0, 1);
  if (runsCode(command)) return [...texts.join('\n').matchAll(SHELLS_OUT)].map((match) => match[2] ?? '');
  const call = program === 'git' && gitCall(command);
  return call ? runByGit(call) : [];
}

/** The command line that `ssh` runs on another machine. */
export function remoteLine({ program, args, input }: SimpleCommand): string | undefined {
  if (program !== 'ssh') return undefined;
  const [host] = readArguments(args, SSH_VALUED).operands;
  const line = host ? textsOf(args.slice(args.indexOf(host) + 1)).join(' ') : '';
  return /^(?:(?:ba|z)?sh(?: -s)?)?$/.test(line) ? input : line;
}
