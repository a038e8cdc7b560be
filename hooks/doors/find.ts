// Works out what a `find` would take, by trying its expression on a path. The disk is not read.
import { posix } from 'node:path';
import type { SimpleCommand } from '../../lib/shell/command.ts';
import { resolvePath } from '../../lib/shell/paths.ts';
import { textsOf } from './arguments.ts';
import { type Change, stepsTo } from './change.ts';
import { fitsName } from './globs.ts';

type Effect = Pick<Change, 'kind' | 'deep'>;

/** One file or folder as `find` meets it, and what the expression has done to it. */
interface Visit {
  path: string;
  isFolder: boolean;
  pruned?: boolean;
  taken?: boolean;
}
type Test = (visit: Visit) => boolean;

const fitsPath = (glob: string, path: string) =>
  fitsName(glob.replaceAll('/', '\u0001'), path.replaceAll('/', '\u0001'), true);
const TESTS_WITH_VALUE: [RegExp, (value: string) => Test][] = [
  [/^-i?name$/, (glob) => (visit) => fitsName(glob, posix.basename(visit.path), true)],
  [/^-i?(?:path|wholename)$/, (glob) => (visit) => fitsPath(glob, visit.path)],
  [/^-x?type$/, (types) => (visit) => types.includes(visit.isFolder ? 'd' : 'f')],
  // These single out files by something that the guarded ones are not known to have.
  [/^-(?:i?regex|i?lname|size|perm|inum|samefile)$/, () => () => false],
  [/^-(?:[acm](?:time|min)|[ac]?newer\w*|user|group|m(?:ax|in)depth|regextype|printf)$/, () => () => true],
];

class Expression {
  /** What its action does to a file. Undefined if it changes none. */
  effect: Effect | undefined;
  readonly test: Test;

  constructor(
    private readonly rest: string[],
    private readonly effectOf: (action: string[]) => Effect | undefined,
  ) {
    this.test = this.alternatives();
  }

  private alternatives(): Test {
    const groups: Test[][] = [[]];
    for (let word = this.rest.shift(); word !== undefined && word !== ')'; word = this.rest.shift()) {
      if (word === '-o' || word === '-or') groups.push([]);
      else groups.at(-1)?.push(this.primary(word));
    }
    return (visit) => groups.some((group) => group.every((test) => test(visit)));
  }

  private primary(word: string): Test {
    if (word === '(') return this.alternatives();
    if (word === '!' || word === '-not') {
      const test = this.primary(this.rest.shift() ?? '');
      return (visit) => !test(visit);
    }
    if (word === '-prune') return (visit) => (visit.pruned = true);
    if (word === '-delete') return this.action({ kind: 'remove' });
    if (/^-print0?$/.test(word)) return this.action(this.effectOf([]));
    if (/^-exec(?:dir)?$/.test(word)) {
      const end = this.rest.findIndex((each) => each === ';' || each === '+');
      return this.action(this.effectOf(this.rest.splice(0, end + 1).slice(0, -1)));
    }
    const valued = TESTS_WITH_VALUE.find(([name]) => name.test(word));
    return valued ? valued[1](this.rest.shift() ?? '') : () => word !== '-empty';
  }

  private action(effect: Effect | undefined): Test {
    this.effect ??= effect;
    return effect ? (visit) => (visit.taken = true) : () => true;
  }
}

/** `effectOf` says what an `-exec` does to `{}`, and for no words, what becomes of the names that are printed. */
export function changesByFind(
  { args, dir }: SimpleCommand,
  effectOf: (action: string[]) => Effect | undefined,
): Change[] {
  const texts = textsOf(args).filter((text) => !/^-[HLP]$/.test(text));
  const first = texts.findIndex((text) => /^[-(!]/.test(text));
  const [starts, rest] = first < 0 ? [texts, []] : [texts.slice(0, first), texts.slice(first)];
  const acts = rest.some((text) => /^-(?:delete|exec|print)/.test(text));
  const { effect, test } = new Expression(acts ? [...rest] : ['(', ...rest, ')', '-print'], effectOf);
  if (!effect) return [];
  const depth = (flag: string, usual: number) => (rest.includes(flag) ? Number(rest[rest.indexOf(flag) + 1]) : usual);
  const [least, most] = [depth('-mindepth', 0), depth('-maxdepth', Infinity)];

  return (starts.length > 0 ? starts : ['.']).map((start) => {
    const path = resolvePath(dir, start);
    const takes = (file: string) => {
      const steps = stepsTo(file, path);
      for (const [level, step] of steps.entries()) {
        const visit: Visit = {
          path: step ? `${start.replace(/\/$/, '')}/${step}` : start,
          isFolder: level < steps.length - 1,
        };
        if (level >= least && level <= most) test(visit);
        if (visit.taken && (effect.deep || !visit.isFolder)) return true;
        if (visit.pruned) return false;
      }
      return false;
    };
    return { path, kind: effect.kind, deep: true, takes };
  });
}
