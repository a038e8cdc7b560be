import { describe, expect, test } from 'vitest';
import { analyzeOne, brief } from '../../support/files.js';
import { atif, atifStep, STORY } from '../../support/formats.js';

const FOLLOWED = ['reel new | reel dev a/p.html | followed'];
const [[NEW, LINE], [DEV]] = STORY;

describe("ATIF's embedded subagents", () => {
  const [shown, followed] = STORY.map(atifStep);
  const inner = { ...atif([shown, followed]), trajectory_id: 'a' };
  const child = { ...atif([shown]), trajectory_id: 'a', subagent_trajectories: [inner] };
  const document = { ...atif([followed]), subagent_trajectories: [child], extra: { runs: [{ id: 1 }, { id: 2 }] } };
  const reversed = Object.fromEntries(Object.entries(document).reverse());

  test.each([
    ['on one row', JSON.stringify(document)],
    ['indented', JSON.stringify(document, null, 2)],
    ['with sources in capitals', JSON.stringify(document).replaceAll('"source":"agent"', '"source":"Agent"')],
    ['before the steps', JSON.stringify(reversed, null, 2)],
    ['in a list of trajectories', JSON.stringify([document], null, 2)],
  ])('each have their own timeline, %s', async (_, text) => {
    const { showings, problems, sessions } = await analyzeOne(text);
    expect([showings.map(({ agent, verdict }) => [agent, verdict]), problems]).toEqual([
      [
        ['a 1', 'moot'],
        ['a 2', 'followed'],
      ],
      [],
    ]);
    expect(sessions).toHaveLength(1);
    for (const { row } of showings) expect(text.split('\n')[row - 1]).toContain('next: reel dev');
  });
});

test('a terminal screen in ATIF counts only what the new command printed', async () => {
  const step = (keystrokes, content) => ({
    tool_calls: [{ function_name: 'bash_command', arguments: { keystrokes } }],
    observation: { results: [{ content }] },
  });
  const first = `root@box:/p# ${NEW}\n${LINE}\n`;
  expect(
    brief(
      await analyzeOne(
        JSON.stringify(
          atif([step(`${NEW}\n`, first), step(`${DEV}\n`, `${first}root@box:/p# ${DEV}\nok\nroot@box:/p# `)]),
        ),
      ),
    ),
  ).toEqual(FOLLOWED);
});

test('steps of a subagent in ATIF that are not understood are not taken for an empty session', async () => {
  const child = atif(STORY.map((call) => ({ ...atifStep(call), source: 'model' })));
  await expect(analyzeOne(JSON.stringify({ ...atif([]), subagent_trajectories: [child] }))).rejects.toThrow(
    'none of its calls is understood',
  );
});

test("a Codex script's commands are read from it, and what the script itself prints is no line", async () => {
  const step = (id, input, printed) => ({
    step_id: id,
    source: 'agent',
    tool_calls: [{ tool_call_id: `c${id}`, function_name: 'exec', arguments: { input } }],
    observation: { results: [{ source_call_id: `c${id}`, content: `Script completed\nOutput:\n${printed}` }] },
  });
  const running = (command) => `text((await tools.exec_command({ cmd: '${command}' })).output);`;
  const steps = [step(1, running(NEW), LINE), step(2, `${running(DEV)} text('next: reel no');`, 'next: reel no')];
  expect(brief(await analyzeOne(JSON.stringify(atif(steps))))).toEqual(FOLLOWED);
});
