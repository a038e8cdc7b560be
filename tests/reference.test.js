import { expect, test } from 'vitest';
import { programFor } from '../cli/program.ts';
import { KEYS, reference } from './support/reference.js';

test('docs/reference.md is what the code says; `npm run docs` writes it again', async () => {
  await expect(await reference()).toMatchFileSnapshot('../docs/reference.md');
});

test('each flag stands in the section of its command', async () => {
  const sections = (await reference()).split('### ');
  const { commands } = await programFor([], process);
  const lacking = commands.flatMap((command) => {
    const named = sections.find((each) => each.startsWith(`${command.name()}\n`)).match(/--[\w-]+/g) ?? [];
    return command.options.filter(({ long, hidden }) => !hidden && !named.includes(long));
  });
  expect(lacking).toEqual([]);
});

test('each config key is described', () => {
  expect(KEYS.filter(([, , meaning]) => /^(?:Required\.)?$/.test(meaning)).map(([key]) => key)).toEqual([]);
});

test('each command belongs to a job, and its help has an example', async () => {
  let printed = '';
  const { commands } = await programFor([], { stdout: { write: (text) => (printed += text) } });
  const lacking = commands.filter((command) => {
    printed = '';
    command.outputHelp();
    const example = new RegExp(`^Examples?:\\n[^]*nextline ${command.name()}\\b`, 'm');
    return command.helpGroup() === 'Commands:' || !example.test(printed);
  });
  expect(lacking.map((command) => command.name())).toEqual([]);
});
