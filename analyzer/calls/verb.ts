import { words } from '../../lib/text/words.ts';
import type { Argument } from './arguments.ts';

/** Subcommands that act. A word after one of these is a name: `new demo`. */
export const ACTIONS =
  words(`add analyze apply approve archive assign build cancel check checkout checks clean clone close
  comment commit compare complete create delete deploy describe dev diff disable doctor down download draft drop edit enable
  exec explain export fetch finish fix format generate get import info init inspect install lint list log login logout logs ls
  merge migrate new next open plan pop preview prune publish pull push ready rebase remove rename render reopen rerun reset
  resolve restart restore resume revert review rm save scan search seed serve set setup ship show start status stop submit
  switch sync test uninstall unset up update upgrade upload use validate verify view watch`);

/** Further words that are a second subcommand and no name: `refs study`. Unlike the actions, they are common in prose. */
const SECOND_WORDS =
  words(`attach audit call choose claim clear connect copy count critique crop detach done dump find flush grant
  history invite judge link load lock lookup measure move pause pick print query rank read refresh reload report retry revoke
  run score select send sign stats study summarize tag trim unlink unlock write cp mv`);

/** Subcommands that only lead to another: `pr view`, `run dev`. */
export const GROUPS =
  words(`run pr issue repo release workflow label auth compose container image stash remote worktree submodule
  mod db cache`);

/** Programs whose operands are never subcommands. */
const VERBLESS =
  words(`cd ls cat mkdir rm rmdir cp mv touch echo printf chmod ln grep rg sed awk head tail tee find sleep
  kill open code source pytest vitest jest tsc eslint prettier mypy curl`);

const isBareWord = (text: string): boolean =>
  /^[a-z]+(?:[-_][a-z]+|:[a-z][a-z\d]*){0,4}$|^[a-z]{1,8}\d{1,2}[a-z]$/i.test(text);

const isSecondWord = (text: string) =>
  SECOND_WORDS.has(text) || ACTIONS.has(text) || /^(?:describe|list|get|create|delete)-/.test(text);

/** The subcommand: up to two bare words after the program, with flags and their values skipped. */
export function verbOf(program: string, args: Argument[]): string[] {
  if (VERBLESS.has(program)) return [];
  const bare: string[] = [];
  const operands = args.filter((arg) => arg.role === 'operand' || arg.role === 'either');
  for (const [at, { text, role }] of operands.entries()) {
    if (role === 'either' && !ACTIONS.has(text) && !GROUPS.has(text)) {
      // `--profile fast dev` has a value before its verb; `--fast board page.html` has not.
      const after = operands[at + 1];
      const isVerb = bare.length === 0 && isBareWord(text) && after?.role === 'operand' && !isBareWord(after.text);
      if (!isVerb) continue;
    }
    // A word with a digit is an id, unless a subcommand follows it: `aws s3 ls`.
    const isService =
      bare.length === 0 && /^[a-z]{1,8}\d{1,2}$/.test(text) && isSecondWord(operands[at + 1]?.text ?? '');
    if (!(isBareWord(text) || isService) || bare.push(text) === 2) break;
  }
  const [first = '', second = ''] = bare;
  return GROUPS.has(first) || (!ACTIONS.has(first) && isSecondWord(second)) ? bare : bare.slice(0, 1);
}
