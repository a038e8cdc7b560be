import type { SimpleCommand } from '../../lib/shell/command.ts';
import { words } from '../../lib/text/words.ts';
import { editsInPlace } from './files.ts';

/** `look` is a look-around, `edit` only writes a file, and `work` is a command. */
export type Effect = 'look' | 'edit' | 'work';

/**
 * Whose words a command's output holds: its `own`, text that it only `displays`, a `mixed` output such as a pull
 * request's body with the tool's advice below, a screen or a model's answer that it `relays`, or `none` that could hold a line.
 */
export type Voice = 'own' | 'mixed' | 'relays' | 'displays' | 'none';

/** Whether a command's output can hold a line of its own. */
export const speaks = ({ voice }: { voice: Voice }): boolean => voice !== 'displays' && voice !== 'none';

const DISPLAYS =
  words(`cat head tail less more bat nl tac view xxd od hexdump strings zcat zgrep cut diff comm sed awk grep
  egrep fgrep rg ag ack jq yq sort uniq tr column fold fmt paste rev tee man base64 pdftotext curl wget get-content gc
  journalctl dmesg
  glow mdcat batcat difft delta lynx w3m pbpaste select-string select-object where-object sort-object format-table format-list out-string convertto-json convertfrom-json`);
const LOOKS =
  words(`ls ll lsd eza tree find fd wc stat file du df pwd cd pushd popd echo printf which whereis type command
  whoami id date env printenv uname hostname basename dirname realpath readlink test [ true false : sleep wait export set
  unset local read exit return break continue cmp md5sum sha1sum sha256sum shasum seq ps pgrep lsof dir get-childitem
  get-location set-location test-path write-output write-host measure-object`);
const SILENT = words('mkdir rmdir rm cp mv ln touch chmod chown kill pkill mktemp apply_patch patch');

const BUILTINS =
  words(`. source alias unalias trap ulimit umask shift shopt setopt declare typeset readonly let hash history
  jobs fg bg disown getopts times`);
/** These do work, though all that they print is data. */
const PRINT_DATA = words(
  'sqlite3 sqlite psql mysql mariadb duckdb mongo mongosh redis-cli clickhouse-client sqlcmd http https xh',
);
/** Their output is another agent's prose. */
const AGENTS = words('claude codex gemini opencode aider cursor-agent copilot qwen ollama llm');

const COMMON_TOOLS =
  words(`git npm npx pnpm yarn bun corepack pip pipx poetry uv cargo rustc rustup go gem bundle composer brew
  apt apt-get gh docker`);
/** Programs that run another somewhere else. */
const REMOTE = words('ssh docker docker-compose podman kubectl adb');

/** git, a package manager or the like, which is seldom the tool that a maintainer measures. */
export const isCommonTool = (program: string): boolean => COMMON_TOOLS.has(program);

export const runsElsewhere = (program: string): boolean => REMOTE.has(program);

/** `ssh host cat notes.md` and `unzip -p` show a file, as `cat` does. */
function showsFile(program: string, typed: string[]): boolean {
  if (REMOTE.has(program)) return typed.some((text) => /^(?:cat|head|tail|sed|grep|rg|awk)(?: |$)/.test(text));
  if (typed.at(-1) === '-' && /^\w+:\/\//.test(typed.at(-2) ?? '')) return true;
  if (program === 'tar') return typed.some((text) => /^-?[a-z]{0,5}O[a-z]{0,5}$|^--to-stdout$/.test(text));
  return /^(?:unzip|gunzip|gzip)$/.test(program) && typed.some((text) => /^-[dq]{0,2}[pc][dq]?$/.test(text));
}

/** Any program that is handed a query, or asked for a terminal's pane, only displays. */
const SHOWS_DATA =
  /^\s*(?:select\b[\s\S]*\bfrom|with\s+\w+\s+as)\b|^(?:(?:capture|dump|read|get)-?(?:pane|screen|text)|capturep|hardcopy)$/i;
const CONTENT_VERB =
  /(?:^|[_-])(?:view|show|get|read|cat|logs?|search|query|explain|history|diff|snapshot|open|fetch|ask|docs?|transcript|output|peek|capture|trace|eval|evaluate|extract|scrape)(?:$|[_-])/;

/** Whether a command is there to show what others wrote, such as an issue, a page or a log. */
export function showsContent({ verb, args }: { verb: string[]; args: { text: string }[] }): boolean {
  const opening = args.slice(0, 2).flatMap(({ text }) => (/^[a-z]+$/.test(text) ? text : []));
  const words = [...verb, ...opening].map((word) => word.replace(/(?<=[a-z])(?=[A-Z])/g, '_').toLowerCase());
  return words.some((word) => CONTENT_VERB.test(word)) || args.some(({ text }) => /^https?:/.test(text));
}

const MANUAL_VERB = /(?:^|[_-])(?:help|guide|guidelines|manual|instructions)(?:$|[_-])/;

/** Whether a command is there to describe a program, with all that it can be told to do. */
export const showsManual = ({ verb, help }: { verb: string[]; help: boolean }): boolean =>
  help || verb.some((word) => MANUAL_VERB.test(word));

const TEST_RUNNERS = words('pytest vitest jest mocha rspec bats ctest phpunit tox playwright cypress');

export const isTestRunner = (program: string): boolean => TEST_RUNNERS.has(program);

/** Whether a command runs a test suite, by its name or that of its verb or script. */
export const runsTests = ({ program, source }: { program: string; source: string }): boolean =>
  isTestRunner(program) || /(?:^|[\W_])(?:tests?|e2e)(?:$|[\W_])/.test(source);

const GIT_DISPLAYS = words('diff log show blame grep cat-file shortlog whatchanged range-diff');
const OTHER_VCS = words('jj hg svn');
const FORGES = words('gh glab');
const GIT_LOOKS = words(`status ls-files ls-tree ls-remote rev-parse rev-list describe merge-base show-ref for-each-ref
  check-ignore name-rev diff-tree count-objects version`);
/** For these verbs, the arguments that only ask. Without any argument they list, `stash` apart. */
const GIT_QUERIES = new Map([
  ['branch', /^(?:-[arv]+$|-l$|--(?:list|all|remotes|show-current|contains|merged|no-merged))/],
  ['tag', /^(?:-l$|--(?:list|contains|points-at|sort))/],
  ['remote', /^(?:-v|show|get-url)$/],
  ['config', /^(?:--get|-l$|--list$|get$|list$)/],
  ['reflog', /^(?:show$|-)/],
  ['stash', /^(?:list|show)$/],
  ['worktree', /^list$/],
]);

function gitOnlyLooks(verb: string, typed: string[]): boolean {
  if (GIT_DISPLAYS.has(verb) || GIT_LOOKS.has(verb)) return true;
  const query = GIT_QUERIES.get(verb);
  const rest = typed.slice(typed.indexOf(verb) + 1);
  if (!query || rest.some((text) => /^(?:-[dDmM]|--delete|--unset)$/.test(text))) return false;
  if (verb === 'config' && rest.filter((text) => !/^--(?:global|local|system)$/.test(text)).length === 1) return true;
  return rest.length === 0 ? verb !== 'stash' : rest.some((text) => query.test(text));
}

function onlyLooks(command: SimpleCommand, verb: string[]): boolean {
  const program = command.program.toLowerCase();
  const typed = command.args.map((arg) => arg.text);
  const has = (pattern: RegExp) => typed.some((text) => pattern.test(text));
  if (typed.length === 1 && typed[0] === '--version') return true;
  if (program === 'git') return gitOnlyLooks(verb[0] ?? '', typed);
  if (showsFile(program, typed)) return true;
  if (program === 'find') {
    const executed = typed[typed.findIndex((text) => text.startsWith('-exec')) + 1] ?? '';
    return !has(/^-delete$/) && (!has(/^-exec/) || DISPLAYS.has(executed) || LOOKS.has(executed));
  }
  if (program === 'curl') return !has(/^(?:-[a-zA-Z]{0,5}[XdFToO]|--(?:request|data|json|form|upload|output))/);
  return program === '' || (program !== 'wget' && DISPLAYS.has(program)) || LOOKS.has(program);
}

export function effectOf(command: SimpleCommand, verb: string[], writes: string[]): Effect {
  if (editsInPlace(command) || command.program === 'apply_patch') return 'edit';
  if (!onlyLooks(command, verb)) return 'work';
  return writes.length > 0 ? 'edit' : 'look';
}

const SHOWS_RECORDS = /sql|^(?:(?:run|execute)[_-])?query$|(?:^|[_-])(?:logs|pane|diff)(?:$|[_-])/i;

/** An MCP tool's result is its own, unless it comes from a database, a log, a terminal's pane or another agent. */
export function voiceOfTool(server: string, tool: string): Voice {
  return AGENTS.has(server.replace(/^mcp__|[_-]cli$/g, '')) || SHOWS_RECORDS.test(tool) ? 'mixed' : 'own';
}

const SCREEN_VERBS = words('capture peek screen pane');

/** An agent's own CLI when it is given a task, or a script that is named after the agent that it starts. */
function asksModel(program: string, verb: string, typed: string[]): boolean {
  if (AGENTS.has(program)) return verb === '' || /^(?:exec|run|review)$/.test(verb) || typed.includes('-p');
  return program.includes('.') && program.split(/[._-]/).some((word) => AGENTS.has(word));
}

export function voiceOf(command: SimpleCommand, [verb = '', second = '']: string[]): Voice {
  const program = command.program.toLowerCase();
  const typed = command.args.map((arg) => arg.text);
  if (program === 'git') {
    if (GIT_DISPLAYS.has(verb) || (verb === 'stash' && second === 'show')) return 'displays';
    return verb !== 'status' && gitOnlyLooks(verb, typed) ? 'none' : 'own';
  }
  if (OTHER_VCS.has(program) && GIT_DISPLAYS.has(verb)) return 'displays';
  if (FORGES.has(program) && (verb === 'api' || /^(?:view|diff|list)$/.test(second) || typed[1] === 'trace'))
    return 'mixed';
  if (program !== 'gh' && (verb === 'logs' || second === 'logs')) return 'mixed';
  if (asksModel(program, verb, typed) || SCREEN_VERBS.has(verb)) return 'relays';
  if (PRINT_DATA.has(program) || typed.some((text) => SHOWS_DATA.test(text.slice(0, 2000)))) return 'displays';
  // An interpreter that is still the program was given its code inline: the words are the agent's, or a file's.
  if (DISPLAYS.has(program) || /^(?:node|python|ruby|perl|tsx|json\.tool)$/.test(program)) return 'displays';
  if ((program === 'find' && typed.includes('-exec')) || showsFile(program, typed)) return 'displays';
  return program === '' || LOOKS.has(program) || SILENT.has(program) || BUILTINS.has(program) ? 'none' : 'own';
}
