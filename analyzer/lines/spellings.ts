// Which forms of hint a row spells. Only a row that holds one of their needles is looked at.
import { lately } from '../../text/lately.ts';
import { memoised, once } from '../../text/lists.ts';
import { LIMITS } from '../limits.ts';
import { anyNeedle } from './any-needle.ts';
import { withoutLabel, withoutLeading, withoutTrailing } from './decoration.ts';
import { isDisplayedRow } from './displayed.ts';
import { FORMS, type Form, type FormName } from './forms.ts';
import { ownWords } from './json.ts';

export type HintForm = Form & { name: FormName };

export interface Spelling {
  form: HintForm;
  /** Its input is the text that the form reads. */
  match: RegExpExecArray;
}

const HINTS: HintForm[] = FORMS.slice(1);
const NEEDLES = HINTS.flatMap(({ needles }) => needles);
const LONGEST_NEEDLE = Math.max(...NEEDLES.map(({ length }) => length));
const NONE: Spelling[] = [];

/** Made at its first use, which a run without hints is spared. */
const anyOfHints = once(() => anyNeedle(NEEDLES, 'gi'));

/** The search gives the shortest needle that stands at a place. These are all that may stand there. */
const needlesLike = memoised((found) =>
  HINTS.flatMap((form) =>
    form.needles.filter((needle) => needle.startsWith(found)).map((needle) => ({ form, needle })),
  ),
);

function nextNeedle(text: string, from: number): RegExpExecArray | null {
  const search = anyOfHints();
  search.lastIndex = from;
  return search.exec(text);
}

/** In the order of the table. */
function formsWithNeedleIn(row: string): HintForm[] {
  const forms = new Set<HintForm>();
  for (let hit = nextNeedle(row, 0); hit; hit = nextNeedle(row, hit.index + 1)) {
    const rest = row.slice(hit.index, hit.index + LONGEST_NEEDLE).toLowerCase();
    for (const { form, needle } of needlesLike(hit[0].toLowerCase())) if (rest.startsWith(needle)) forms.add(form);
  }
  return HINTS.filter((form) => forms.has(form));
}

/** git says these on every `git status`, about no step in particular. */
const GIT_ASIDE = /\([^()]*"git /;

/** A capital opens a sentence, also where a prefix of the logger's stands before it without a stop. */
const UNANNOUNCED = /(?<=[a-z] )(?:Use|Run|Try) [`'"].*/;

/** The ways to read a row that is no data: with and without its label. */
function readingsOf(row: string): string[] {
  const plain = withoutTrailing(withoutLeading(withoutLeading(row).replace(/^\d{1,2}[.)] /, '')));
  return [plain, withoutLabel(plain) ?? '', UNANNOUNCED.exec(plain)?.[0] ?? ''].filter(Boolean);
}

function spelledBy(forms: HintForm[], readings: string[]): Spelling[] {
  const spellings: Spelling[] = [];
  for (const form of forms) {
    for (const text of readings) {
      const match = form.spelled.exec(text);
      if (match) spellings.push({ form, match });
    }
  }
  return spellings;
}

/** Of a row of data, only the program's own words count. */
function inProse(row: string, forms: HintForm[]): Spelling[] {
  const own = ownWords(row);
  if (own !== undefined) return spelledBy(forms, [own]);
  const spellings = row.length > LIMITS.lineLength ? NONE : spelledBy(forms, readingsOf(row));
  return spellings.length > 0 && isDisplayedRow(row) ? NONE : spellings;
}

const spellingsOf = lately((row) => {
  const isAside = row.includes('"git ') && GIT_ASIDE.test(row);
  const forms = formsWithNeedleIn(row).filter(({ released }) => released || !isAside);
  const fields = forms[0]?.name === 'field' ? spelledBy(forms.splice(0, 1), [row.trimStart()]) : NONE;
  return forms.length > 0 ? fields.concat(inProse(row, forms)) : fields;
});

/** Each form that a row spells. */
export const spellingsIn = (row: string): Spelling[] => (nextNeedle(row, 0) ? spellingsOf(row) : NONE);

/** Whether some row spells a hint. */
export function mayHoldHint(text: string): boolean {
  for (let hit = nextNeedle(text, 0); hit; ) {
    const end = text.indexOf('\n', hit.index);
    const stretch = text.slice(text.lastIndexOf('\n', hit.index) + 1, end < 0 ? undefined : end);
    const rows = stretch.includes('\r') ? stretch.split('\r') : [stretch];
    if (rows.some((row) => spellingsOf(row).length > 0)) return true;
    hit = end < 0 ? null : nextNeedle(text, end);
  }
  return false;
}
