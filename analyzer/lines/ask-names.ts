import type { Ask } from './asks.ts';

/** What reports call an ask: its program and verb, its flag, tool or skill, or `write` or `read`. */
export function nameOfAsk(ask: Ask): string {
  if (ask.kind === 'run') return ask.invocation.source;
  if (ask.kind === 'flag') return ask.flag;
  if (ask.kind === 'skill') return `/${ask.name}`;
  return ask.kind === 'tool' ? ask.name : ask.kind;
}

/** In a menu that `source` printed, a verb may not tell an item from the rest: `search prs`, `run view --log`. */
export function nameOfItem(ask: Ask, source: string): string {
  if (ask.kind !== 'run') return nameOfAsk(ask);
  const { verb, args, source: name } = ask.invocation;
  const behindVerb = args.slice(args.findIndex(({ text }) => text === verb.at(-1)) + 1);
  if (name === source || verb.length === 0) {
    const flags = behindVerb.filter(({ role, text }) => role === 'flag' && !name.endsWith(text));
    return [name, ...flags.map(({ text }) => text)].join(' ');
  }
  const named = `${verb.join(' ')} ${behindVerb[0]?.text}`;
  return /^(?:search|list|get) [a-z]+s$/.test(named) ? `${name} ${behindVerb[0]?.text}` : name;
}
