import { parseCommandLine } from '../../lib/shell/parse.ts';
import { resolvePath } from '../../lib/shell/paths.ts';
import { asTool } from '../calls/aliases.ts';
import { onlyShows } from '../calls/at-a-glance.ts';
import { type Invocation, invocationOf } from '../calls/invocation.ts';
import { type Effect, voiceOfTool } from '../calls/nature.ts';
import type { Step } from './digest.ts';

/** In simple commands, since one call can chain hundreds. */
const CACHE_SIZE = 6000;
const cache = new Map<Step, Invocation[]>();
let cachedParts = 0;
const programs = new WeakMap<Step, Set<string>>();
const effects = new WeakMap<Step, Effect>();

/** An MCP search is a look-around that shows others' text, but it may end by naming the tool that gives more. */
export const isMcpSearch = ({ tool, name }: Pick<Step, 'tool' | 'name'>): boolean =>
  tool === 'look' && /^mcp__.+__(?:.*[_-])?search(?:$|[_-])/i.test(name);

/** An MCP tool stands as a verb of its server. */
function mcpInvocation({ name, cwd }: Step): Invocation {
  const cut = name.lastIndexOf('__');
  const [program, tool] = cut > 0 ? [name.slice(0, cut), name.slice(cut + 2)] : [name, name];
  const flow = { writes: [], reads: [], input: '', piped: false, captured: false, background: false };
  const command = { program, name: { text: name, dynamic: false }, args: [], dir: cwd, text: name, ...flow };
  const args = [{ text: tool, role: 'operand' as const }];
  return {
    command,
    program,
    args,
    verb: [tool],
    source: name,
    help: false,
    effect: 'work',
    voice: voiceOfTool(program, tool),
    reads: [],
    writes: [],
  };
}

/** On a Windows drive, which is `/c/` here, a backslash parts a path, where the parser would take it for an escape. */
const shellText = ({ text, cwd }: Step) =>
  /^\/[a-z]\//.test(cwd) ? text.replace(/(?<=[\w.:])\\(?=[\w.])/g, '/') : text;

/** Lets go of the parsed commands, once a timeline is judged. */
export function forgetParts(): void {
  if (cachedParts > 0) cache.clear();
  cachedParts = 0;
}

/** A step's simple commands. They are parsed on demand and cached briefly, to keep a long timeline small. */
export function partsOf(step: Step): Invocation[] {
  if (step.tool === 'mcp') return [mcpInvocation(step)];
  if (isMcpSearch(step)) return [{ ...mcpInvocation(step), effect: 'look' }];
  if (step.tool !== 'shell') return [];
  let parts = cache.get(step);
  if (!parts) {
    parts = parseCommandLine(shellText(step), step.cwd).commands.map(invocationOf);
    const { aliases } = step;
    if (aliases) parts = parts.map((part) => asTool(part, aliases));
    if (cachedParts > CACHE_SIZE) forgetParts();
    cachedParts += parts.length + 1;
    cache.set(step, parts);
  }
  return parts;
}

export function programsOf(step: Step): Set<string> {
  const known = programs.get(step) ?? new Set(partsOf(step).flatMap(({ program }) => program || []));
  programs.set(step, known);
  return known;
}

export function effectOfStep(step: Step): Effect {
  const effect = effects.get(step) ?? effectOf(step);
  effects.set(step, effect);
  return effect;
}

function effectOf(step: Step): Effect {
  if (step.tool === 'write' || step.tool === 'other') return 'edit';
  if (step.tool !== 'shell' && step.tool !== 'mcp') return 'look';
  if (step.tool === 'shell' && !step.aliases && onlyShows(step.text)) return 'look';
  const ofParts = partsOf(step).map((part) => part.effect);
  const isUnreadable = ofParts.length === 0 && !parseCommandLine(step.text).complete;
  if (isUnreadable || ofParts.includes('work')) return 'work';
  return ofParts.includes('edit') ? 'edit' : 'look';
}

export const pathsOf = (step: Step): string[] =>
  step.text ? step.text.split('\n').map((path) => resolvePath(step.cwd, path)) : [];

/** A command as typed, or another tool's name with its paths. */
export function describe(step: Step): string {
  if (step.tool === 'shell' || step.tool === 'prompt') return step.text;
  const inside = (path: string) => (path.startsWith(`${step.cwd}/`) ? path.slice(step.cwd.length + 1) : path);
  return [step.name, ...(step.tool === 'poll' ? [] : pathsOf(step).map(inside))].join(' ');
}

/** Whether a step is a command or an MCP call that nobody stopped. */
export const ran = ({ tool, status }: Step): boolean =>
  (tool === 'shell' || tool === 'mcp') && status !== 'denied' && status !== 'declined';
