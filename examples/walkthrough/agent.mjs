// A scripted stand-in for an agent, so that the walkthrough needs no model. It runs the command that its prompt quotes,
// then whatever each line says, and gives up after six commands. It prints its transcript as a neutral timeline.
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';

const record = (event) => console.log(JSON.stringify(event));
record({ type: 'timeline', version: 1, host: 'scripted', session: randomUUID() });

let command = /`(.+)`/.exec(process.env.NEXTLINE_PROMPT ?? '')?.[1] ?? './notes build';
for (let id = 1; command && id <= 6; id++) {
  const { stdout, stderr, status } = spawnSync(command, { shell: true, encoding: 'utf8' });
  record({ type: 'call', id: String(id), tool: 'shell', command });
  record({ type: 'result', call: String(id), text: stdout + stderr, exit: status });
  command = /^next: (\.\/notes .+)/m.exec(stdout)?.[1];
}
