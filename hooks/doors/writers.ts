// Which of its words each common program changes.
import { posix } from 'node:path';
import type { Word } from '../../lib/shell/command.ts';
import { type Arguments, textsOf } from './arguments.ts';
import type { Change } from './change.ts';

interface Writer {
  /** Flags that take a value. */
  valued?: string;
  /** With paths as typed. */
  changes(read: Arguments, isFolder: (path: string) => boolean): Change[];
}

export const changed = (kind: Change['kind'], words: (Word | undefined)[], deep = false): Change[] =>
  words.flatMap((word) => (word?.text ? [{ path: word.text, kind, deep }] : []));

const writesAll = (valued = ''): Writer => ({ valued, changes: ({ operands }) => changed('write', operands) });
const writesValueOf = (flags: string, others = ''): Writer => ({
  valued: `${flags} ${others}`,
  changes: ({ values }) => changed('write', values(...flags.split(' '))),
});

/** Where `cp`, `mv` and their kin put each source: into a folder under its own name, or else at the last operand. */
function copies(
  { operands, value }: Arguments,
  isFolder: (path: string) => boolean,
): { sources: Word[]; made: Change[] } {
  const folder = value('-t', '--target-directory');
  const [sources, target] = folder ? [operands, folder] : [operands.slice(0, -1), operands.at(-1)];
  if (!target || sources.length === 0) return { sources, made: [] };
  const into = folder || sources.length > 1 || target.text.endsWith('/') || isFolder(target.text);
  const paths = into
    ? textsOf(sources).map((source) => posix.join(target.text, posix.basename(source)))
    : [target.text];
  return { sources, made: paths.map((path) => ({ path, kind: 'write' })) };
}

export const move: Writer = {
  valued: '-t --target-directory -S --suffix',
  changes(read, isFolder) {
    const { sources, made } = copies(read, isFolder);
    return [...changed('move', sources, true), ...made];
  },
};

/** An editor of streams changes files only when told to, and its first operand is the script unless a flag gave one. */
const inPlace = (scriptFlags: string, others = ''): Writer => ({
  valued: `${scriptFlags} ${others}`,
  changes({ operands, has }) {
    // BSD sed takes `-i ''`.
    const named = operands.filter(({ text }) => text);
    const files = has(...scriptFlags.split(' ')) ? named : named.slice(1);
    return has('-i', '--in-place', '--inplace') ? changed('write', files) : [];
  },
});

const rsync: Writer = {
  valued: '-e --rsh --exclude --include --filter -f --exclude-from --files-from',
  changes({ operands, has, values }) {
    const target = operands.at(-1);
    if (operands.length < 2 || !target || has('-n', '--dry-run')) return [];
    const spared = textsOf(values('--exclude')).map((name) => name.replace(/^\/|\/\*?$/g, ''));
    const takes = (file: string) => !file.split('/').some((name) => spared.includes(name));
    // Without a closing slash, a source becomes a folder inside the target.
    const paths = textsOf(operands.slice(0, -1)).map((source) =>
      source.endsWith('/') ? target.text : posix.join(target.text, posix.basename(source.replace(/^[^/]*:/, ''))),
    );
    const deletes = has('--delete', '--del', '--delete-after', '--delete-before', '--delete-during');
    return paths.map(
      (path): Change => (deletes ? { path, kind: 'remove', deep: true, takes } : { path, kind: 'write' }),
    );
  },
};

const tar: Writer = {
  valued: '-f --file -C --directory --exclude',
  changes({ operands, has, value }) {
    // In the old style, the first operand holds the flags.
    const old = /^[a-zA-Z]*f[a-zA-Z]*$/.exec(has('-f', '--file') ? '' : (operands[0]?.text ?? ''))?.[0] ?? '';
    if (has('-x', '--extract') || old.includes('x')) return changed('write', [value('-C', '--directory')]);
    return has('-c', '--create') || old.includes('c') ? changed('write', [value('-f', '--file') ?? operands[1]]) : [];
  },
};

const ROWS: [programs: string, Writer][] = [
  ['rm', { changes: ({ operands, has }) => changed('remove', operands, has('-r', '-R', '--recursive')) }],
  ['rmdir unlink shred', { valued: '-n -s', changes: ({ operands }) => changed('remove', operands) }],
  [
    'rimraf trash trash-put del-cli remove-item del rd',
    { changes: ({ operands }) => changed('remove', operands, true) },
  ],
  ['mv move-item rename-item', move],
  [
    'cp ln install copy-item',
    { valued: '-t --target-directory -m --mode -o -g', changes: (read, isFolder) => copies(read, isFolder).made },
  ],
  ['scp', { valued: '-i -P -o -F -J', changes: (read, isFolder) => copies(read, isFolder).made }],
  ['rsync', rsync],
  ['tee vi vim nvim nano ed ex sponge dos2unix unix2dos out-file new-item clear-content', writesAll()],
  ['set-content add-content', { valued: '-Value', changes: ({ operands }) => changed('write', operands.slice(0, 1)) }],
  ['touch truncate', writesAll('-r --reference -d --date -t -s --size')],
  ['chmod chown chgrp', writesAll()],
  [
    'gzip gunzip bzip2 xz',
    { changes: ({ operands, has }) => (has('-c', '--stdout', '-k', '-l', '-t') ? [] : changed('move', operands)) },
  ],
  ['sed gsed', inPlace('-e -f --expression --file')],
  ['perl ruby', inPlace('-e -E', '-M -I')],
  ['yq', inPlace('--from-file', '-o -p')],
  ['awk gawk', inPlace('-f', '-i -v -F')],
  ['sd', { changes: ({ operands, has }) => (has('-p', '--preview') ? [] : changed('write', operands.slice(2))) }],
  [
    'prettier biome eslint gofmt ruff',
    { changes: ({ operands, has }) => (has('-w', '--write', '--fix') ? changed('write', operands) : []) },
  ],
  [
    'black isort rustfmt',
    { changes: ({ operands, has }) => (has('--check', '--diff') ? [] : changed('write', operands)) },
  ],
  [
    'dd',
    {
      changes: ({ operands }) =>
        textsOf(operands).flatMap((text) => (text.startsWith('of=') ? [{ path: text.slice(3), kind: 'write' }] : [])),
    },
  ],
  ['patch', { valued: '-i -p -d', changes: ({ operands }) => changed('write', operands.slice(0, 1)) }],
  ['curl sort', writesValueOf('-o --output', '-X -H -d -u')],
  ['wget', writesValueOf('-O --output-document -P --directory-prefix')],
  ['unzip', writesValueOf('-d')],
  ['tar', tar],
];

/** By the program's name in lower case, since PowerShell takes any. */
export const WRITERS = new Map(ROWS.flatMap(([programs, writer]) => programs.split(' ').map((name) => [name, writer])));
