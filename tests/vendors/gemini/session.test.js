import { describe, expect, test } from 'vitest';
import { analyzeOne } from '../../support/files.js';
import { geminiDocument, STORY } from '../../support/formats.js';

const [, [DEV]] = STORY;

describe("Gemini CLI's wrapping", () => {
  const wrapped = (...outputs) => {
    const document = geminiDocument(STORY);
    for (const [at, output] of outputs.entries())
      document.messages[at].toolCalls[0].result[0].functionResponse.response.output =
        `<untrusted_context source="run_shell_command">\nOutput: ${output}\nProcess Group PGID: 7\n</untrusted_context>`;
    return analyzeOne(JSON.stringify(document));
  };

  test.each([
    ['ok', true],
    ['no\nExit Code: 2', false],
    ['(empty)\nSignal: 9', false],
  ])('comes off, and after %j succeeded is %s', async (output, succeeded) =>
    expect((await wrapped(`next: ${DEV}`, output)).showings).toMatchObject([{ text: DEV, succeeded }]),
  );

  test("leaves a command's last error in its output", async () => {
    const { lines } = await wrapped(
      `next: ${DEV}`,
      'Usage: reel\nError: unknown command "dev" for "reel"\nExit Code: 1',
    );
    expect(lines[0].unsatisfiable.reason).toBe('rejected');
  });
});
