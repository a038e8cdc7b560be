import { expect, test } from 'vitest';
import { analyzeOne, verdicts } from '../../support/files.js';
import { codex, STORY } from '../../support/formats.js';

const withRowsOf = (type) => {
  const [header, ...rest] = codex(
    ...STORY.map(([command, output]) => [{ name: 'shell', arguments: JSON.stringify({ command }) }, [output]]),
  );
  return analyzeOne([header, ...Array(12).fill({ type, payload: { content: 'next: reel no' } }), ...rest]);
};

test.each(['inter_agent_communication', 'dynamic_tools_updated', 'security_risk_score'])(
  'rows of %s are known, and hold no line',
  async (type) => {
    const analysis = await withRowsOf(type);
    expect([verdicts(analysis), analysis.problems]).toEqual([['followed'], []]);
  },
);

test('rows of another type get a warning', async () => expect((await withRowsOf('new')).problems).toHaveLength(1));
