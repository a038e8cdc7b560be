import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';
import { analyze } from '../../analyzer/analyze.ts';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const BIN = join(ROOT, 'dist/nextline.cjs');
export const BEFORE = join(ROOT, 'transcripts/review-before');
export const AFTER = join(ROOT, 'transcripts/review-after');
export const fixture = (path) => join(ROOT, 'tests/fixtures', path);

const scratch = mkdtempSync(join(tmpdir(), 'nextline-test-'));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

export const jsonl = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

/** A new folder with the given files. A list of records is written one to a row. */
export function folder(files = {}) {
  const root = mkdtempSync(join(scratch, 'f'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), Array.isArray(content) ? jsonl(content) : content);
  }
  return root;
}

export const analyzeFiles = (files, options) => analyze(['.'], { cwd: folder(files), ...options });
export const analyzeOne = (content, options) => analyzeFiles({ 'a.jsonl': content }, options);
export const verdicts = ({ showings }) => showings.map(({ verdict }) => verdict);
export const brief = ({ showings }) => showings.map(({ source, text, verdict }) => `${source} | ${text} | ${verdict}`);

/** Runs the built CLI, with nothing of this process's environment but PATH. */
export function cli(args, { cwd = folder(), env, input } = {}) {
  const options = {
    cwd,
    input,
    encoding: 'utf8',
    maxBuffer: 1 << 28,
    env: { PATH: process.env.PATH, HOME: cwd, XDG_CACHE_HOME: join(scratch, 'cache'), ...env },
  };
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], options);
  return { status, stdout, stderr, flat: stdout.replace(/\s+/g, ' ') };
}

/** A zstd frame of raw or run-length blocks, which needs no compressor. */
export function zstd(blocks) {
  const header = (type, size, at) =>
    Buffer.from(new Uint32Array([(size << 3) | (type << 1) | Number(at === blocks.length - 1)]).buffer, 0, 3);
  const bodies = blocks.flatMap((block, at) =>
    Buffer.isBuffer(block) ? [header(0, block.length, at), block] : [header(1, block, at), Buffer.from('\n')],
  );
  return Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x38]), ...bodies]);
}
