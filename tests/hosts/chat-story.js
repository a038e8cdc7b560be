// One scripted session for each CLI in chat-drivers.js. tests/support/recorded.js says what must be found in it.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CHAT_DRIVERS, runChatSession } from './chat-drivers.js';

const context = (text) => ({
  additionalContext: text,
  hookSpecificOutput: { hookEventName: 'PostToolUse', additionalContext: text },
});
const denial = (permissionDecisionReason) => {
  const decision = { permissionDecision: 'deny', permissionDecisionReason };
  return { ...decision, hookSpecificOutput: { hookEventName: 'PreToolUse', ...decision } };
};
const echo = (reply) => `echo '${JSON.stringify(reply)}'`;

const HOOKS = {
  guard: `if grep -q 'reel wipe'; then ${echo(denial('next: ./reel pack'))}; fi`,
  after: `if grep -q 'shipped it'; then ${echo(context('next: ./reel wipe'))}; fi`,
  stop: `if { rm once || rm twice; } 2>/dev/null; then ${echo({ decision: 'block', reason: 'next: ./reel tell' })}; fi`,
};

// On a busy machine OpenCode and Qwen Code lose the end of an output when the command exits at once.
const reel = (whileShipping) => `#!/bin/sh
trap 'sleep 0.3' EXIT
case $1 in
  new) echo made; echo "next: ./reel dev" ;;
  dev) echo "next: ./reel render" >&2; exit 3 ;;
  render) seq 4000; echo "next: ./reel mix"; seq 4000; echo "next: ./reel ship" ;;
  review) echo "next: ./reel sign" ;;
  ship) ${whileShipping}; touch once twice; echo shipped it ;;
  *) echo ok ;;
esac
`;

/** Plays the story in `home`/project. `whileShipping` is a command that runs while the session is going on. */
export async function playStory(host, home, whileShipping = 'true') {
  const root = join(home, 'project');
  mkdirSync(root);
  writeFileSync(join(root, 'reel'), reel(whileShipping), { mode: 0o755 });
  writeFileSync(join(root, 'notes.yaml'), 'next: ./reel never\n');
  const { shell, read, delegate } = CHAT_DRIVERS[host];
  const verbs = (...names) => names.map((name) => shell(`./reel ${name}`));
  const steps = [
    ...verbs('new', 'dev'),
    read(join(root, 'notes.yaml')),
    ...verbs('render', 'ship', 'wipe', 'pack'),
    ...(delegate ? [delegate('Review it.'), ...verbs('review', 'sign'), { say: 'Reviewed.' }] : []),
  ];
  return { root, ...(await runChatSession(host, { root, home, hooks: HOOKS }, steps)) };
}
