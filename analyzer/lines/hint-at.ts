import { once } from '../../text/lists.ts';
import { ACTIONS } from '../commands/verb.ts';
import { LIMITS } from '../limits.ts';
import { anyNeedle } from './any-needle.ts';
import { type Ask, readAsks } from './asks.ts';
import { withoutLabel, withoutLeading, withoutTrailing } from './decoration.ts';
import { isDisplayedRow } from './displayed.ts';
import { FORMS, type Form, type FormName } from './forms.ts';
import { fromVerb } from './hints.ts';
import { ownWords } from './json.ts';
import type { List } from './list.ts';
import type { Spot } from './spot.ts';
import { isExecutablePath } from './tokens.ts';
import { type Programs, WELL_KNOWN } from './vocabulary.ts';
import { firstSentence, openSentence } from './wording.ts';

/** What a form read. `opening` is the start of the sentence in which its first item stands. */
export type Read = List & { form: FormName; opening?: string };

type HintForm = Form & { name: FormName };

/** Made at their first use, which a run without hints is spared. */
const searches = once(() => {
  const hints = FORMS.slice(1).map((form: HintForm) => ({ ...form, needle: anyNeedle(form.needles, 'i') }));
  const needle = anyNeedle(
    hints.flatMap(({ needles }) => needles),
    'i',
  );
  return { hints, needle, everyNeedle: new RegExp(needle, 'gi') };
});

/** git says these on every `git status`, about no step in particular. */
const GIT_ASIDE = /\([^()]*"git /;

/** A capital opens a sentence, also where a prefix of the logger's stands before it without a stop. */
const UNANNOUNCED = /(?<=[a-z] )(?:Use|Run|Try) [`'"].*/;

/** The ways to read a row: the program's own words in a row of data, else the row with and without its label. */
function readingsOf(row: string): string[] {
  const own = ownWords(row);
  if (own !== undefined) return [own];
  if (row.length > LIMITS.lineLength || isDisplayedRow(row)) return [];
  const plain = withoutTrailing(withoutLeading(withoutLeading(row).replace(/^\d{1,2}[.)] /, '')));
  const unlabelled = withoutLabel(plain);
  return [plain, unlabelled, UNANNOUNCED.exec(plain)?.[0]].flatMap((text) => text || []);
}

/** Each form that a row spells, with the text that it matched in. */
function* spellingsIn(row: string): Generator<[HintForm, RegExpExecArray]> {
  let readings: string[] | undefined;
  for (const form of searches().hints) {
    if (!form.needle.test(row) || (!form.released && GIT_ASIDE.test(row))) continue;
    if (form.name !== 'field') readings ??= readingsOf(row);
    for (const text of readings ?? [row.trimStart()]) {
      const match = form.spelled.exec(text);
      if (match) yield [form, match];
    }
  }
}

/** Whether some row spells a hint. Only the rows that hold a needle are looked at. */
export function mayHoldHint(text: string): boolean {
  const { everyNeedle } = searches();
  everyNeedle.lastIndex = 0;
  for (let hit = everyNeedle.exec(text); hit; hit = everyNeedle.exec(text)) {
    const end = text.indexOf('\n', hit.index);
    const stretch = text.slice(text.lastIndexOf('\n', hit.index) + 1, end < 0 ? undefined : end);
    if (stretch.split('\r').some((row) => !spellingsIn(row).next().done)) return true;
    if (end < 0) break;
    everyNeedle.lastIndex = end;
  }
  return false;
}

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
  if (form.outright || isKnown || isShaped) return true;
  return args.length > 0 && /\brun(?:ning)?(?::| [`'"])/i.test(item);
}

/** The hint that starts at a row, as the items that ask for something. */
export function hintAt(row: Spot): Read | undefined {
  if (!searches().needle.test(row.text)) return undefined;
  for (const [form, match] of spellingsIn(row.text)) {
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
