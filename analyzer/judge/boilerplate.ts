import { isCommonTool } from '../calls/nature.ts';
import type { RunAsk } from '../lines/asks.ts';
import type { PlacedShowing } from './placed.ts';

/** What a package manager or runtime asks about itself. No other tool tells anyone to run these. */
const HOUSEKEEPING =
  /^(?:\w+ (?:fund|audit|outdated|pkg|approve-builds|self-update|help|pm|fix|report|rebuild)\b|corepack |rustc --explain|node --trace-|update-browserslist-db|(?:npm|pnpm|yarn|pip) (?:install|add) (?:-g|--upgrade) (?:npm|pnpm|yarn|pip)\b)/;

function isHousekeeping({ invocation: { program, args } }: RunAsk): boolean {
  const isOwn = isCommonTool(program) || /^(?:node|update-browserslist-db)$/.test(program);
  return isOwn && HOUSEKEEPING.test([program, ...args.map(({ text }) => text)].join(' '));
}

/** Whether git or a package manager advises on its own commands, also from inside another tool's output. */
export function isBoilerplate({ found, asks, program, possible }: PlacedShowing): boolean {
  if (!found.hint) return false;
  const runs = asks.filter((ask) => ask.kind === 'run');
  if (runs.length > 0 && runs.every(isHousekeeping)) return true;
  if (!runs.every(({ invocation }) => isCommonTool(invocation.program))) return false;
  const printers = possible.length > 0 ? possible.map((source) => source.split(' ', 1)[0] ?? '') : [program];
  // git's hints stand behind a label, whoever started git.
  const isGits =
    found.form === 'label' && runs.length > 0 && runs.every(({ invocation }) => invocation.program === 'git');
  return printers.some(isCommonTool) || isGits;
}
