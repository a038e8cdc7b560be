import { ACTIONS } from '../calls/verb.ts';
import { type Ask, readAsks } from './asks.ts';
import type { Cursor } from './cursor.ts';
import type { FormName } from './forms.ts';
import { fromVerb } from './hints.ts';
import type { List } from './list.ts';
import { type HintForm, spellingsIn } from './spellings.ts';
import { isExecutablePath } from './tokens.ts';
import { type Programs, WELL_KNOWN } from './vocabulary.ts';
import { firstSentence, openSentence } from './wording.ts';

/** What a form read. `opening` is the start of the sentence in which its first item stands. */
export type Read = List & { form: FormName; opening?: string };

/** A linter quotes code as a program quotes a command, so an unknown program needs a flag or a common subcommand. */
function isCredible(ask: Ask, item: string, form: HintForm, programs: Programs): boolean {
  if (ask.kind !== 'run' && form.ownProgram) return false;
  if (ask.kind !== 'run') return form.name === 'heading' || (ask.kind !== 'read' && ask.kind !== 'write');
  const { program, args, verb, command } = ask.invocation;
  const isKnown = WELL_KNOWN.has(program) || programs.has(program) || isExecutablePath(command.name.text);
  const isShaped = args.some(({ role }) => role === 'flag') || ACTIONS.has(verb[0] ?? '');
  if (form.ownProgram) {
    const followsVerb = args.length > 0 && item.indexOf(ask.text) <= 'run **'.length;
    // "you can use reel commands" is talk about the program.
    return programs.has(program) && followsVerb && (isShaped || /^[A-Z]|\binstead\b/.test(item));
  }
  const isOtherVerb = ACTIONS.has(program) && item.includes(' instead');
  if (form.outright || isKnown || isShaped || isOtherVerb) return true;
  return args.length > 0 && /\brun(?:ning)?(?::| [`'"])/i.test(item);
}

/** The hint that starts at a row, as the items that ask for something. */
export function hintAt(row: Cursor): Read | undefined {
  for (const { form, match } of spellingsIn(row.text)) {
    const list = form.read({ ...row, text: match.input }, match);
    if (!list) continue;
    const asksSomething = (item: string) =>
      // What a later sentence names is no sign that this one gives an order.
      readAsks(form.read === fromVerb && !form.outright ? firstSentence(item) : item, row.programs).some((ask) =>
        isCredible(ask, item, form, row.programs),
      );
    const items = list.asksForWord ? list.items : list.items.filter(asksSomething);
    const [first] = items;
    if (first === undefined) continue;
    const opening = openSentence(match.input.slice(0, Math.max(0, match.input.indexOf(first.slice(0, 20)))));
    return { items, last: list.last, form: form.name, opening };
  }
  return undefined;
}
