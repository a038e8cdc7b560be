import { expect, test } from 'vitest';
import { eventsIn } from '../../support/events.js';
import { analyzeFiles, analyzeOne, brief } from '../../support/files.js';
import { droid, STORY } from '../../support/formats.js';

const [[NEW, LINE], [DEV]] = STORY;
const user = (fields) => ({ type: 'message', message: { role: 'user', content: [], ...fields } });

test("a subagent's file belongs to the session that called it", async () => {
  const { showings } = await analyzeFiles({ 'a.jsonl': droid(STORY, { id: 'child', callingSessionId: 'parent' }) });
  expect(showings).toMatchObject([{ host: 'droid', session: 'parent', agent: 'child', verdict: 'followed' }]);
});

test("a background command's line is delivered when its file is read", async () => {
  const started = 'Background process started (PID: 9)\nCommand: reel new\nOutput: /t/droid-bg-1.out\nStatus: Running';
  const rows = droid([[NEW, started], ['cat /t/droid-bg-1.out', LINE], STORY[1]]);
  expect(brief(await analyzeOne(rows))).toEqual([`${NEW} | ${DEV} | followed`]);
});

test("only a person's words are a prompt", async () => {
  const rows = [
    user({ content: '<system-reminder>Tools</system-reminder>' }),
    user({ content: 'Hidden', visibility: 'llm_only' }),
    user({ content: 'A notice', visibility: 'user_only' }),
    user({ content: '<system-reminder>Tools</system-reminder>\nGo on.' }),
  ];
  expect(await eventsIn([...droid([]), ...rows], ['prompt'])).toMatchObject([{ text: 'Go on.' }]);
});

test.each([
  ['PostToolUse', { exitCode: 0, stdout: 'next: a' }, { outcome: 'ok', characters: 0 }],
  ['UserPromptSubmit', { exitCode: 0, stdout: 'next: a' }, { outcome: 'ok', characters: 7 }],
  ['Stop', { exitCode: 2, stderr: 'next: a' }, { outcome: 'denied', characters: 7 }],
  ['Stop', { exitCode: 127, stderr: 'sh: gate: not found\n' }, { outcome: 'error', error: 'sh: gate: not found' }],
])('a hook of %s that gave %j has the run %j', async (hookEventName, result, run) => {
  const row = user({ hookEventName, hookCommands: [{ command: 'gate' }], hookResults: [result] });
  expect(await eventsIn([...droid([]), row], ['hook-run'])).toMatchObject([{ by: 'gate', ...run }]);
});
