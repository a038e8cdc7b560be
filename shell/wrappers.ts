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
}

const NPX: Wrapper = { valued: '-p --package --registry -w --workspace', alone: '-c --call' };
const NODE: Wrapper = {
  valued: '-r --require --import --loader --env-file -C --conditions',
  alone: '-e --eval -p --print -c --check --test --run -',
};
const UV: Wrapper = { valued: '--with --from -p --python --project --extra --group --package', chdir: '--directory' };
const SHELL: Wrapper = { valued: '-o -O -eo -euo -euxo --rcfile', alone: '-n -s -' };

const WRAPPERS = new Map<string, Wrapper>(
  Object.entries({
    env: { valued: '-u --unset', chdir: '-C --chdir' },
    sudo: { valued: '-u --user -g --group -h -p -U', chdir: '-D --chdir' },
    doas: { valued: '-u' },
    timeout: { valued: '-s --signal -k --kill-after', operands: 1 },
    gtimeout: { valued: '-s --signal -k --kill-after', operands: 1 },
    time: { valued: '-f -o' },
    nice: { valued: '-n' },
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
    'deno run': {},
    node: NODE,
    tsx: NODE,
    'ts-node': NODE,
    python: { valued: '-W -X', alone: '-c -' },
    ruby: { valued: '-I -r', alone: '-e -c -' },
    bash: SHELL,
    sh: SHELL,
    zsh: SHELL,
    dash: SHELL,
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

/** Drops the wrappers in front of a command. A wrapper with nothing to run is itself the command. */
export function unwrap(typed: Word[]): Unwrapped {
  const dirs: Word[] = [];
  let words = typed;
  for (let round = 0; round < MAX_WRAPPERS; round++) {
    const program = programName(words[0]?.text ?? '');
    if (program === 'eval') {
      const code = words.slice(1);
      return { words, dirs, script: { text: code.map((w) => w.text).join(' '), dynamic: code.some((w) => w.dynamic) } };
    }
    const twoWords = WRAPPERS.get(`${program} ${words[1]?.text}`);
    const wrapper = twoWords ?? WRAPPERS.get(program);
    if (!wrapper) break;

    let at = twoWords ? 2 : 1;
    let takesCode = false;
    for (
      let word = words[at];
      word && (word.text.startsWith('-') || (!takesCode && /^[A-Za-z_]\w*=/.test(word.text)));
      word = words[++at]
    ) {
      if (lists(wrapper.alone, word.text)) return { words, dirs };
      takesCode ||= wrapper === SHELL && /^-[a-z]{0,8}c[a-z]{0,8}$/.test(word.text);
      if (lists(wrapper.chdir, word.text)) dirs.push(...words.slice(++at, at + 1));
      else if (lists(wrapper.valued, word.text)) at++;
    }
    at += wrapper.operands ?? 0;
    const wrapped = words[at];
    if (!wrapped) break;
    if (takesCode) return { words, dirs, script: wrapped };
    words = words.slice(at);
  }
  return { words, dirs };
}
