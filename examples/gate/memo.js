#!/usr/bin/env node
// A small tool that knows nothing of nextline. A memo gets a summary and a body, and is then sent.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';

const PARTS = ['summary', 'body'];

function status(name) {
  const done = PARTS.filter((part) => existsSync(`memos/${name}/${part}.md`));
  console.log(`${name}: ${done.length} of ${PARTS.length} parts`);
  const due = PARTS[done.length];
  console.log(due ? `Next: memo draft ${due} --memo ${name}` : `Next: memo send --memo ${name}`);
}

function main() {
  const { values, positionals } = parseArgs({ options: { memo: { type: 'string' } }, allowPositionals: true });
  const [verb, argument] = positionals;
  if (verb === 'new') {
    mkdirSync(`memos/${argument}`, { recursive: true });
    return console.log(`Created memos/${argument}\nNext: memo status --memo ${argument}`);
  }
  const name = values.memo;
  if (!existsSync(`memos/${name}`)) throw new Error(`there is no memo named ${name}`);
  if (verb === 'status') return status(name);
  if (verb === 'draft') return writeFileSync(`memos/${name}/${argument}.md`, `# The ${argument}\n`);
  if (verb === 'send') return console.log(`Sent ${name}`);
  throw new Error(`unknown command '${verb}'`);
}

try {
  main();
} catch (error) {
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
}
