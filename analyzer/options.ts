// Checks what a caller gives, and fills in the defaults.
import { baseName } from '../lib/shell/paths.ts';
import { UserError } from '../lib/text/user-error.ts';
import { commandAsks } from './lines/asks.ts';
import type { Settings } from './settings.ts';

function checkPattern(source: string, what: string): void {
  try {
    if (new RegExp(source).test('') && what === 'marker') throw new Error('it matches every row');
  } catch (error) {
    const cause = (error as Error).message.replace(/^Invalid regular expression: .*: /, '');
    throw new UserError(
      `The ${what} "${source}" cannot be used: ${cause}. Give a regular expression, with a backslash before special characters.`,
    );
  }
}

export function settingsOf(given: Partial<Settings>): Settings {
  const {
    markers = [],
    hints = false,
    window = 10,
    expect = [],
    sources = [],
    programs = [],
    tools = {},
    dismiss = [],
    since,
    until,
    explain,
    evidence,
    everySession,
  } = given;
  for (const marker of markers) checkPattern(marker, 'marker');
  for (const rule of expect) {
    checkPattern(rule.line, 'expect pattern');
    if (commandAsks(rule.command.replace(/^\$\d/, 'x')).length === 0) {
      throw new UserError(`The expect rule for "${rule.line}" names no command. Give one, such as "npm test".`);
    }
  }
  if (!Number.isInteger(window) || window < 1) throw new UserError('The window must be a whole number, 1 or more.');
  if (since && until && since >= until)
    throw new UserError('--since is not before --until, so nothing can match. Swap them.');
  const filters = { sources, programs: programs.map(baseName), since, until };
  return { markers, hints, window, expect, ...filters, tools, dismiss, explain, evidence, everySession };
}
