// Trials and rehearsals through the built library.
import { afterAll, expect, test } from 'vitest';
import { analyze, check, rehearse, Trial, trialMarkdown, UserError } from '../../dist/index.js';
import { removeProjects } from '../hooks/project.js';
import { Grinder, scores } from './grinder.js';

afterAll(removeProjects);

test('a trial says what it would start, stops at a signal, and goes on', async () => {
  const { root: cwd, env, out } = new Grinder({ agent: { run: 'nextline --version >&2 && sh agent.sh' } });
  const trial = new Trial({ cwd, env, out, runs: 1 });
  expect(trial.standing().toStart.map(({ variant }) => variant)).toEqual(['silent', 'told']);
  const stopping = new AbortController();
  expect(await trial.run({ signal: stopping.signal, onEnd: () => stopping.abort() })).toMatchObject({
    cause: 'signal',
  });
  expect(trial.standing().finished).toBe(1);
  expect(await trial.run()).toBeUndefined();
  const result = await trial.result();
  expect(scores(result)).toEqual(['silent 0/1', 'told 1/1']);
  expect(trialMarkdown(result)).toContain('`told` against `silent`');
  expect(() => new Trial({ cwd, runs: 0 })).toThrow(UserError);
});

test('a rehearsal gives transcripts that the gate takes', async () => {
  const { root: cwd, env } = new Grinder();
  const rehearsals = await rehearse({ cwd, env: { ...env, TELL: '1' }, command: 'sh tool.sh grind' });
  expect(rehearsals).toMatchObject([{ outcome: 'finished', steps: [{}, { did: 'sh tool.sh finish' }] }]);
  expect(check(await analyze(rehearsals.map(({ transcript }) => transcript))).passed).toBe(true);
  await expect(rehearse({ cwd, env, command: 'true', signal: AbortSignal.abort('enough') })).rejects.toBe('enough');
});
