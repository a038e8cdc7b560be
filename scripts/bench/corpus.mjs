// Generates a Claude Code history. Row sizes and their mix follow real sessions: by bytes about half tool results,
// an eighth each calls and thinking, an escape every 40 bytes, and non-ASCII text in rows that hold half of the bytes.
import { appendFileSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const WORDS =
  `const return function import export value result error config request handler string number async await test
  expect file path index user data type interface class the a of to and in is for with that this from next context text`.split(
    /\s+/,
  );
const PROSE = [
  'I will check',
  'the failing test',
  'before the change',
  'and then update',
  'so that it passes',
  'in this module',
];
const VERBS = ['dev', 'frames', 'strip', 'compare', 'critique'];

function generator(seed) {
  let state = seed;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const below = (limit) => Math.floor(random() * limit);
  const pick = (list) => list[below(list.length)];
  const hex = (length) => Array.from({ length }, () => below(16).toString(16)).join('');
  const row = () => {
    const value = random() < 0.35 ? `"${pick(WORDS)}"` : `${pick(WORDS)}.${pick(WORDS)}`;
    const statement = `${pick(WORDS)}_${below(99)} = ${pick(WORDS)}(${value}, { id: ${below(999)} });`;
    return '\t'.repeat(below(2)) + (random() < 0.2 ? '}' : statement);
  };
  const pools = {
    code: Array.from({ length: 20_000 }, row).join('\n'),
    prose: Array.from({ length: 60_000 }, () => pick(PROSE) + (random() < 0.08 ? '.\n' : '')).join(' '),
    base64: Buffer.from(Array.from({ length: 300_000 }, () => below(256))).toString('base64'),
  };
  /** Sizes have a long tail. */
  const text = (kind, mean) => {
    const length = Math.min(28_000, Math.ceil(mean * 0.5 * Math.log(1 - random()) ** 2));
    const start = below(pools[kind].length - length);
    return pools[kind].slice(start, start + length) + (kind !== 'base64' && random() < 0.45 ? ' — ✓' : '');
  };
  return { random, below, pick, hex, text, uuid: () => `${hex(8)}-${hex(4)}-4${hex(3)}-a${hex(3)}-${hex(12)}` };
}

function toolUse({ random, below, pick, text }, lineShare) {
  const file = `/home/dev/project/src/${pick(WORDS)}/${pick(WORDS)}${below(50)}.ts`;
  const shell = (command, stdout) => [
    'Bash',
    { command, description: 'Run it' },
    stdout,
    { stdout, stderr: '', interrupted: false },
  ];
  if (random() < lineShare) {
    const page = `films/f${below(4)}/page.html`;
    return shell(`bin/reel ${pick(VERBS)} ${page}`, `${text('code', 400)}\nnext: bin/reel ${pick(VERBS)} ${page}\nok`);
  }
  const kind = random();
  if (kind < 0.4) {
    const commands = [
      `npm test -- ${file} 2>&1 | tail -${below(60)}`,
      `git diff --stat && git log --oneline -${below(20)}`,
      `grep -rn "${pick(WORDS)}_${below(99)}" src | head -20`,
      `sed -n '${below(99)},${below(400)}p' ${file}`,
      `cd /home/dev/project && git add ${file} && git commit -m "${pick(PROSE)} ${below(999)}"`,
    ];
    return shell(pick(commands), text('code', 1300));
  }
  if (kind < 0.68) {
    const content = text('code', 4500);
    return ['Read', { file_path: file }, content, { type: 'text', file: { filePath: file, content, numLines: 100 } }];
  }
  if (kind < 0.86) {
    const [before, after] = [text('code', 400), text('code', 1100)];
    const details = {
      filePath: file,
      oldString: before,
      newString: after,
      originalFile: text('code', 5000),
      structuredPatch: [{ lines: after.split('\n') }],
    };
    return [
      'Edit',
      { file_path: file, old_string: before, new_string: after },
      `The file ${file} has been updated.`,
      details,
    ];
  }
  const found = text('code', 800);
  return ['Grep', { pattern: pick(WORDS), path: 'src' }, found, { mode: 'content', content: found }];
}

function writeSession(file, bytes, lineShare, source) {
  const { random, below, hex, text, uuid } = source;
  const sessionId = uuid();
  let [parentUuid, time, written, rows] = [null, Date.UTC(2026, 0, 1 + below(90)), 0, []];
  const add = (type, fields) => {
    const id = uuid();
    time += below(9000);
    const row = JSON.stringify({
      parentUuid,
      isSidechain: false,
      type,
      ...fields,
      uuid: id,
      timestamp: new Date(time).toISOString(),
      userType: 'external',
      entrypoint: 'cli',
      cwd: '/home/dev/project',
      sessionId,
      version: '2.1.200',
      gitBranch: 'main',
    });
    parentUuid = id;
    written += row.length + 1;
    rows.push(row);
  };
  for (let turn = 0; written < bytes; turn++) {
    if (turn % 12 === 0) add('user', { message: { role: 'user', content: text('prose', 600) } });
    const [id, requestId] = [`msg_${hex(24)}`, `req_${hex(24)}`];
    const usage = {
      input_tokens: below(9),
      cache_creation_input_tokens: below(5000),
      cache_read_input_tokens: below(150_000),
      output_tokens: below(900),
      server_tool_use: { web_search_requests: 0, web_fetch_requests: 0 },
      service_tier: 'standard',
      cache_creation: { ephemeral_1h_input_tokens: below(5000), ephemeral_5m_input_tokens: 0 },
    };
    const reply = (block) =>
      add('assistant', {
        message: {
          model: 'claude-sonnet-4-5',
          id,
          type: 'message',
          role: 'assistant',
          content: [block],
          stop_reason: 'tool_use',
          stop_sequence: null,
          usage,
        },
        requestId,
      });
    if (random() < 0.4) reply({ type: 'thinking', thinking: text('prose', 900), signature: text('base64', 2200) });
    if (random() < 0.3) reply({ type: 'text', text: text('prose', 700) });
    const [name, input, content, toolUseResult] = toolUse(source, turn === 3 && lineShare > 0 ? 1 : lineShare);
    const call = `toolu_${hex(24)}`;
    reply({ type: 'tool_use', id: call, name, input });
    add('user', {
      message: { role: 'user', content: [{ tool_use_id: call, type: 'tool_result', content, is_error: false }] },
      toolUseResult,
    });
    if (random() < 0.6)
      add('attachment', {
        attachment: {
          type: 'hook_success',
          hookName: `PostToolUse:${name}`,
          toolUseID: call,
          hookEvent: 'PostToolUse',
          content: '',
          stdout: '{}',
          stderr: '',
          exitCode: 0,
          command: 'hooks/after-tool',
        },
      });
    if (rows.length > 2000 || written >= bytes) {
      appendFileSync(file, `${rows.join('\n')}\n`);
      rows = [];
    }
  }
  return written;
}

/**
 * Writes a history under `root`/projects, unless an earlier run left it there. One file in `markedEvery` holds lines,
 * in `lineShare` of its calls. With `oneFile`, it is all one session.
 */
export function corpus(root, { bytes, markedEvery = 1, lineShare = 0.04, oneFile = false }) {
  const [stamp, folder] = [join(root, 'complete'), join(root, 'projects', '-home-dev-project')];
  if (existsSync(stamp)) return root;
  rmSync(root, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const source = generator(1);
  for (let [index, written] = [0, 0]; written < bytes; index++) {
    const size = oneFile ? bytes : Math.min(bytes - written, 30_000 + 750_000 * Math.log(1 - source.random()) ** 2);
    written += writeSession(
      join(folder, `${source.uuid()}.jsonl`),
      size,
      index % markedEvery === 0 ? lineShare : 0,
      source,
    );
  }
  writeFileSync(stamp, '');
  return root;
}
