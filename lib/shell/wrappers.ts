import type { Word } from './command.ts';
import { baseName } from './paths.ts';

interface Wrapper {
  /** Flags whose value is the next word. */
  valued?: string;
  /** Flags with which it runs no other program, such as `node -e`. */
  alone?: string;
  /** Flags whose value is the folder to run in. */
  chdir?: string;
  /** Operands before the wrapped command, such as the duration of `timeout`. */
  operands?: number;
  /** Words after which the wrapped command starts, whatever stands before them. Without one it wraps nothing. */
  until?: string;
  /** Flags, in lower case, after which the rest is shell code. */
  code?: string;
}

const NPX: Wrapper = { valued: '-p --package --registry -w --workspace', alone: '-c --call' };
const NODE: Wrapper = {
  valued: '-r --require --import --loader --env-file -C --conditions',
  alone: '-e --eval -p --print -c --check --test --run -',
};
const UV: Wrapper = { valued: '--with --from -p --python --project --extra --group --package', chdir: '--directory' };
const CONDA: Wrapper = { valued: '-n --name -p --prefix' };
const PYTHON: Wrapper = { valued: '-W -X', alone: '-c -' };
const SHELL: Wrapper = { valued: '-o -O -eo -euo -euxo --rcfile', alone: '-n -s -' };

const UNTIL_DASHES: Wrapper = { until: '--' };
const POWERSHELL: Wrapper = { code: '-command -c', until: '-File -file' };

const WRAPPERS = new Map<string, Wrapper>(
  Object.entries({
    env: { valued: '-u --unset', chdir: '-C --chdir' },
    sudo: { valued: '-u --user -g --group -h -p -U', chdir: '-D --chdir' },
    doas: { valued: '-u' },
    timeout: { valued: '-s --signal -k --kill-after', operands: 1 },
    gtimeout: { valued: '-s --signal -k --kill-after', operands: 1 },
    time: { valued: '-f -o' },
    nice: { valued: '-n' },
    ionice: { valued: '-c -n', alone: '-p' },
    taskset: { operands: 1, alone: '-p' },
    'ssh-agent': { valued: '-a -t' },
    busybox: {},
    nohup: {},
    setsid: {},
    stdbuf: { valued: '-i -o -e' },
    command: { alone: '-v -V' },
    builtin: {},
    exec: { valued: '-a' },
    xargs: { valued: '-I -n -P -L -d -a -E -s' },
    'cross-env': {},
    npx: NPX,
    pnpx: NPX,
    bunx: NPX,
    'npm exec': NPX,
    'pnpm exec': {},
    'pnpm dlx': NPX,
    'yarn exec': {},
    'yarn dlx': NPX,
    'bun x': NPX,
    'bundle exec': {},
    'poetry run': {},
    'pipenv run': {},
    'pipx run': { valued: '--spec' },
    'uv run': UV,
    uvx: UV,
    'pdm run': {},
    'hatch run': {},
    'pixi run': { valued: '-e --environment' },
    'conda run': CONDA,
    'mamba run': CONDA,
    'micromamba run': CONDA,
    'rye run': {},
    'direnv exec': { operands: 1 },
    'mise exec': { until: '--', code: '-c --command' },
    'mise x': { until: '--', code: '-c --command' },
    'asdf exec': {},
    'pyenv exec': {},
    'rbenv exec': {},
    'fnm exec': { valued: '--using' },
    'volta run': { valued: '--node --npm --pnpm --yarn' },
    nix: { until: '-c --command' },
    'nix-shell': { code: '--run --command' },
    'devbox run': UNTIL_DASHES,
    'devenv shell': UNTIL_DASHES,
    'flox activate': UNTIL_DASHES,
    dotenv: { valued: '-e -f -c -v' },
    'dotenvx run': UNTIL_DASHES,
    'doppler run': UNTIL_DASHES,
    'infisical run': UNTIL_DASHES,
    'op run': UNTIL_DASHES,
    'aws-vault exec': UNTIL_DASHES,
    wsl: { valued: '-d --distribution -u --user', chdir: '--cd' },
    caffeinate: { valued: '-t -w' },
    'xvfb-run': { valued: '-n -s' },
    // Filters of the wrapped command's output.
    chronic: {},
    unbuffer: {},
    'rtk proxy': {},
    'rtk err': {},
    'rtk test': {},
    'rtk summary': {},
    rtk: {},
    powershell: POWERSHELL,
    pwsh: POWERSHELL,
    cmd: { code: '/c /k //c' },
    'deno run': {},
    node: NODE,
    tsx: NODE,
    'ts-node': NODE,
    python: PYTHON,
    py: PYTHON,
    ruby: { valued: '-I -r', alone: '-e -c -' },
    bash: SHELL,
    sh: SHELL,
    zsh: SHELL,
    dash: SHELL,
    ksh: SHELL,
    fish: SHELL,
  }),
);

export const isShell = (program: string): boolean => WRAPPERS.get(program) === SHELL;

/** `./node_modules/.bin/reel.cmd` and `@scope/reel@2` are both `reel`; `python3.12` is `python`. */
export function programName(typed: string): string {
  if (/^[a-z-]*$/.test(typed)) return typed;
  return baseName(typed)
    .replace(/\.(?:exe|cmd|bat)$/i, '')
    .replace(/(?<=.)@[\w.^~-]{1,40}$/, '')
    .replace(/^(python|pip)[\d.]+$/, '$1');
}

export interface Unwrapped {
  words: Word[];
  /** Folders that wrappers changed to, in order. */
  dirs: Word[];
  /** Shell code to run in place of `words`, from `bash -c` or `eval`. */
  script?: Word;
}

const lists = (flags: string | undefined, flag: string) => flags?.split(' ').includes(flag) ?? false;
const MAX_WRAPPERS = 16;

/** What one wrapper leaves. Undefined when it runs nothing else. */
type Peeled = Unwrapped | undefined;

const asScript = (code: Word[]): Word => ({
  text: code.map(({ text }) => text).join(' '),
  dynamic: code.some(({ dynamic }) => dynamic),
});

function afterOptions(words: Word[], wrapper: Wrapper, first: number): Peeled {
  const dirs: Word[] = [];
  let at = first;
  let takesCode = false;
  const isOption = ({ text }: Word) => text.startsWith('-') || (!takesCode && /^[A-Za-z_]\w*=/.test(text));
  for (let word = words[at]; word && isOption(word); word = words[++at]) {
    if (lists(wrapper.alone, word.text)) return undefined;
    takesCode ||= wrapper === SHELL && /^-[a-z]{0,8}c[a-z]{0,8}$/.test(word.text);
    if (lists(wrapper.chdir, word.text)) dirs.push(...words.slice(++at, at + 1));
    else if (lists(wrapper.valued, word.text)) at++;
  }
  at += wrapper.operands ?? 0;
  const wrapped = words[at];
  if (!wrapped) return undefined;
  return takesCode ? { words, dirs, script: wrapped } : { words: words.slice(at), dirs };
}

function afterMark(words: Word[], { until, code }: Wrapper): Peeled {
  const at = words.findIndex(({ text }) => lists(until, text) || lists(code, text.toLowerCase()));
  const rest = at < 0 ? [] : words.slice(at + 1);
  if (rest.length === 0) return undefined;
  if (lists(until, words[at]?.text ?? '')) return { words: rest, dirs: [] };
  const script = asScript(rest);
  // A leading `&` is PowerShell's call operator.
  return { words, dirs: [], script: { ...script, text: script.text.replace(/^& +/, '') } };
}

const PACKAGE_MANAGER = /^(?:npm|pnpm|yarn|bun)(?:@|$)/;

/** `cargo run --bin reel -- dev` is `reel dev`. */
function binaryOf(words: Word[]): Word[] | undefined {
  const dashes = words.findIndex(({ text }) => text === '--');
  const binary = words.slice(0, Math.max(0, dashes)).find((_, at) => /^(?:--bin|-p)$/.test(words[at - 1]?.text ?? ''));
  return binary && [binary, ...words.slice(dashes + 1)];
}

/** Wrappers that only the words behind them give away. */
function behindLauncher(program: string, words: Word[]): Word[] | undefined {
  const [second, third] = [words[1]?.text ?? '', words[2]?.text ?? ''];
  if (program === 'corepack' && PACKAGE_MANAGER.test(second)) return words.slice(1);
  if (program === 'rtk' && second === 'read') return [{ text: 'cat', dynamic: false }, ...words.slice(2)];
  if (program === 'go' && second === 'run' && /^[\w.][^@]*\/\w/.test(third)) return words.slice(2);
  if (program === 'uv' && second === 'tool' && third === 'run')
    return [{ text: 'uvx', dynamic: false }, ...words.slice(3)];
  if (program === 'nix' && second === 'run' && /#[\w-]+$/.test(third)) {
    const given = words.slice(words[3]?.text === '--' ? 4 : 3);
    return [{ text: third.slice(third.lastIndexOf('#') + 1), dynamic: false }, ...given];
  }
  if (program === 'cargo' && second === 'run') return binaryOf(words);
  if (!PACKAGE_MANAGER.test(program)) return undefined;
  if (/^(?:--filter|-F)$/.test(second)) {
    const inner = unwrap(words.toSpliced(1, 2)).words;
    return inner[0] === words[0] ? undefined : inner;
  }
  // A script such as `with-env` runs the command that it is given.
  const [script, ...given] = words.slice(second === 'run' ? 2 : 1).filter(({ text }, at) => at !== 1 || text !== '--');
  const first = given[0]?.text ?? '-';
  const wraps = /^with[-:]/.test(script?.text ?? '') || (/^(?:npx|pnpx|bunx)$/.test(first) && given.length > 1);
  return wraps && !first.startsWith('-') ? given : undefined;
}

function peel(words: Word[]): Peeled {
  const program = programName(words[0]?.text ?? '');
  if (program === 'eval') return { words, dirs: [], script: asScript(words.slice(1)) };
  const twoWords = WRAPPERS.get(`${program} ${words[1]?.text}`);
  const launched = twoWords ? undefined : behindLauncher(program, words);
  if (launched) return { words: launched, dirs: [] };
  const wrapper = twoWords ?? WRAPPERS.get(program) ?? WRAPPERS.get(program.toLowerCase());
  if (!wrapper) return undefined;
  return wrapper.until || wrapper.code ? afterMark(words, wrapper) : afterOptions(words, wrapper, twoWords ? 2 : 1);
}

/** Drops the wrappers in front of a command. A wrapper with nothing to run is itself the command. */
export function unwrap(typed: Word[]): Unwrapped {
  let inner: Unwrapped = { words: typed, dirs: [] };
  for (let round = 0; round < MAX_WRAPPERS && !inner.script; round++) {
    const peeled = peel(inner.words);
    if (!peeled) break;
    inner = { ...peeled, dirs: [...inner.dirs, ...peeled.dirs] };
  }
  return inner;
}
