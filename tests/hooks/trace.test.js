import { afterAll, expect, test } from 'vitest';
import { respond } from '../../hooks/respond.ts';
import { context, fails, prompt, run, says, session, together, write } from '../support/session.js';
import { Project, removeProjects } from './project.js';

afterAll(removeProjects);

const STORY = [
  write('plan.md'),
  run('reel new', 'made\nnext: reel dev a'),
  fails('reel dev a', 2, 'no fonts\nnext: reel fonts --all'),
  run('reel fonts', 'some'),
  together(run('reel cut', 'next: reel ship'), run('reel ship', 'shipped')),
  run('make', 'built'),
];

/** The payloads that Claude Code sends for the calls of one reply, which it runs one by one. */
const payloadsOf = ({ calls }, reply) =>
  calls.flatMap(({ name, input, output, error }, index) => {
    const call = { tool_name: name, tool_input: input, tool_use_id: `toolu_${reply}_${index}` };
    const after = error
      ? ['PostToolUseFailure', { ...call, error: output }]
      : ['PostToolUse', { ...call, tool_response: { stdout: output } }];
    return [['PreToolUse', call], after];
  });

test('the trace and the transcript of one session give the same lines, ids and verdicts', () => {
  const project = new Project({
    'nextline.yaml': 'trace: true\nstages: [{ name: plan, done: { exists: plan.md }, next: write plan.md }]',
  });
  const transcript_path = project.path('../session.jsonl');
  const fire = (event, fields) =>
    respond('claude', project.payload(event, { ...fields, transcript_path }), project.root);
  const told = JSON.parse(fire('UserPromptSubmit', { prompt: 'go' })).hookSpecificOutput.additionalContext;
  const opening = [prompt('go'), context('UserPromptSubmit', told)];
  const rows = session([...opening, ...STORY, says('Done.')], { cwd: project.root });
  project.write({ '../session.jsonl': rows.map((row) => JSON.stringify(row)).join('\n') });
  for (const [at, step] of STORY.entries())
    for (const payload of payloadsOf(step, opening.length + at)) fire(...payload);
  fire('Stop');

  const [recorded, traced] = [transcript_path, '.nextline/traces'].map((path) =>
    project.json('analyze', path).showings.map(({ line, text, verdict }) => ({ line, text, verdict })),
  );
  expect(traced).toEqual(recorded);
  expect(traced.map(({ verdict }) => verdict)).toEqual(['followed', 'followed', 'partial', 'moot']);
  expect(new Set(traced.map(({ line }) => line)).size).toBe(4);
});
