import type { SimpleCommand, Word } from '../../lib/shell/command.ts';
import { shellWord } from '../../lib/shell/quote.ts';
import { isShell, programName } from '../../lib/shell/wrappers.ts';
import { words } from '../../lib/text/words.ts';
import { git } from '../git.ts';
import { readArguments, textsOf } from './arguments.ts';
import { rowOf } from './door.ts';
import { type GitCall, gitCall } from './git-call.ts';
import { TOOLS } from './infrastructure-tools.ts';

/** git's everyday verbs, for which it need not be asked whether they are aliases. */
const OWN_VERBS = words(`add am apply bisect blame branch cat-file check-ignore checkout cherry-pick clean clone commit
  config describe diff fetch for-each-ref grep init log ls-files ls-remote ls-tree merge merge-base mv pull push rebase
  reflog remote reset restore rev-list rev-parse revert rm shortlog show stash status submodule switch tag worktree`);
const SSH_VALUED = '-b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -R -S -W -w';
/** `os.system("...")` and `execSync("...")` in a one-liner. */
const SHELLS_OUT = /\b(?:system|execSync|subprocess\.\w+)\(\s*(["'`])(.+?)\1/g;
/** `subprocess.run(["git", "push"])` and `spawnSync("git", ["push"])`. */
const STARTS_PROGRAM =
  /\b(?:subprocess\.\w+|spawn(?:Sync)?|execFile(?:Sync)?)\(\s*((?:["'][\w/.-]+["'],\s*)?\[[^\]]{1,999})\]/g;

/** Programs that stay in charge of a command: the flags that hold it, or else how many operands come before it. */
const RUNNERS: Record<string, { code?: string; valued?: string; after?: number }> = {
  su: { code: '-c --command' },
  script: { code: '-c --command' },
  npx: { code: '-c --call' },
  flock: { code: '-c --command', valued: '-w -E', after: 1 },
  watch: { valued: '-n --interval', after: 0 },
  parallel: { valued: '-j --jobs', after: 0 },
  tmux: { valued: '-s -t -n -c', after: 1 },
  microk8s: { after: 0 },
  k3s: { after: 0 },
};
const DOCKER_VALUED = '-e --env --env-file -v --volume --mount -w --workdir -u --user -p --name --network --platform';

export const isFedByXargs = ({ text, name }: SimpleCommand): boolean =>
  /\bxargs\s/.test(text.slice(0, Math.max(0, text.indexOf(` ${name.text} `)) + 1));

export const runsCode = ({ program }: SimpleCommand): boolean => /^(?:node|bun|python|ruby|perl)$/.test(program);

const lineOf = (texts: string[]) => texts.map(shellWord).join(' ');

/** The words from an operand on, with the flags among them. */
function fromOperand(args: Word[], index: number, valued: string): string[] {
  const first = readArguments(args, valued).operands[index];
  return first ? textsOf(args.slice(args.indexOf(first))) : [];
}

function runByRunner({ program, args }: SimpleCommand): string[] {
  // These also run the program of an installed package, or a script that is named after it.
  if (/^(?:npm|yarn|pnpm|bun)$/.test(program)) {
    const rest = textsOf(args.slice(args[0]?.text === 'run' ? 1 : 0)).filter((text, at) => at !== 1 || text !== '--');
    return rest[0] === 'nextline' || rowOf(TOOLS, rest[0] ?? '') ? [lineOf(rest)] : [];
  }
  const { code = '', valued = '', after } = rowOf(RUNNERS, program) ?? {};
  const given = code && readArguments(args, `${code} ${valued}`).value(...code.split(' '));
  if (given) return [given.text];
  const rest = after === undefined ? [] : fromOperand(args, after, valued);
  return rest.length > 1 ? [lineOf(rest)] : rest;
}

const runByCode = (code: string): string[] => [
  ...[...code.matchAll(SHELLS_OUT)].map((match) => match[2] ?? ''),
  ...[...code.matchAll(STARTS_PROGRAM)].map(([, list = '']) =>
    lineOf([...list.matchAll(/(["'])(.*?)\1/g)].map((match) => match[2] ?? '')),
  ),
];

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
  if (runsCode(command)) return [...runByCode([command.input, ...texts].join('\n')), ...runByRunner(command)];
  const call = program === 'git' && gitCall(command);
  return call ? runByGit(call) : runByRunner(command);
}

/** An image that is named after a tool, such as `hashicorp/terraform`, starts that tool. */
function inContainer(args: Word[]): string {
  const [image = '', ...command] = fromOperand(args, 1, DOCKER_VALUED);
  const tool = programName(image.replace(/:[^/]*$/, ''));
  return lineOf(args[0]?.text === 'run' && rowOf(TOOLS, tool) ? [tool, ...command] : command);
}

/** The command line that runs on another machine, or in a container. */
export function remoteLine({ program, args, input }: SimpleCommand): string | undefined {
  if (/^(?:docker|podman) (?:run|exec)$/.test(`${program} ${args[0]?.text}`)) return inContainer(args);
  if (program !== 'ssh') return undefined;
  const line = fromOperand(args, 0, SSH_VALUED).slice(1).join(' ');
  return /^(?:(?:ba|z)?sh(?: -s)?)?$/.test(line) ? input : line;
}
