// What the story in tests/hosts/chat-story.js must give: in the host's own history, and in what it prints.
const START = ['reel new | ./reel dev | followed', 'reel dev | ./reel render | followed'];
const END = 'reel render | ./reel ship | followed';
const MIDDLE = 'reel render | ./reel mix | undelivered';
const HOOKS = ['PostToolUse | ./reel wipe | followed', 'PreToolUse | ./reel pack | followed'];
const SUBAGENT = 'reel review | ./reel sign | followed';
const STOPS = ['Stop | ./reel tell | undelivered', 'Stop | ./reel tell | moot'];

/** Copilot CLI, Droid and pi keep the whole of a long output in a temporary folder, so the lines that they cut are not known. */
export const RECORDED = {
  copilot: {
    format: 'copilot',
    history: [...START, ...HOOKS, SUBAGENT, ...STOPS],
    stream: [...START, SUBAGENT],
    replies: 13,
  },
  opencode: {
    format: 'opencode-db',
    history: [...START, END, MIDDLE, SUBAGENT],
    stream: [...START, END, MIDDLE],
    replies: 12,
  },
  'opencode-2': {
    format: 'opencode-db',
    history: [...START, END, MIDDLE, SUBAGENT],
    stream: [...START, END],
    replies: 12,
  },
  droid: { format: 'droid', history: [...START, END, ...HOOKS], stream: [...START, END], replies: 8 },
  'pi-1': { format: 'pi', history: [...START, END, HOOKS[1]], stream: [...START, END, HOOKS[1]], replies: 8 },
  pi: { format: 'pi', history: [...START, END], stream: [...START, END], replies: 8 },
  qwen: {
    format: 'qwen',
    history: [...START, END, MIDDLE, ...HOOKS, SUBAGENT],
    stream: [...START, END, MIDDLE, SUBAGENT],
    replies: 12,
  },
};

/** The scripted model reports 100 tokens in and 10 out for each reply. */
export const repliesPaidFor = ({ sessions }) =>
  ['input', 'output'].map(
    (kind) => sessions.reduce((sum, { tokens }) => sum + tokens[kind], 0) / (kind === 'input' ? 100 : 10),
  );
