// Which forms of hint a row spells. Only a row that holds one of their needles is looked at.
import { lately } from '../../lib/text/lately.ts';
import { Needles } from '../../lib/text/needles.ts';
import { LIMITS } from '../read/limits.ts';
import { withoutLabel, withoutLeading, withoutTrailing } from './decoration.ts';
import { FORMS, type Form, type FormName } from './forms.ts';
import { ownWords } from './json.ts';
import { rowsWith } from './rows.ts';

export type HintForm = Form & { name: FormName };

export interface Spelling {
  form: HintForm;
  /** Its input is the text that the form reads. */
  match: RegExpExecArray;
}

const HINTS: HintForm[] = FORMS.slice(1);
const NEEDLES = new Needles(HINTS, true);
const NONE: Spelling[] = [];

/** git says these on every `git status`, about no step in particular. */
const GIT_ASIDE = /\([^()]*"git /;

/** A capital opens a sentence, also where a prefix of the logger's stands before it without a stop. */
const UNANNOUNCED = /(?<=[a-z\dZ] )(?:(?:Use|Run|Try) [`'"]|(?:hint|tip|Run): ).*/;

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
  return row.length > LIMITS.lineLength ? NONE : spelledBy(forms, readingsOf(row));
}

const spellingsOf = lately((row) => {
  const isAside = row.includes('"git ') && GIT_ASIDE.test(row);
  const forms = NEEDLES.rowsFor(row).filter(({ outright }) => outright || !isAside);
  const fields = forms[0]?.name === 'field' ? spelledBy(forms.splice(0, 1), [row.trimStart()]) : NONE;
  return forms.length > 0 ? fields.concat(inProse(row, forms)) : fields;
});

/** Each form that a row spells. */
export const spellingsIn = (row: string): Spelling[] => (NEEDLES.areIn(row) ? spellingsOf(row) : NONE);

const spellsHint = (row: string) => spellingsOf(row).length > 0;

/** Whether some row spells a hint. */
export const mayHoldHint = (text: string): boolean =>
  rowsWith(text, NEEDLES.search()).some((stretch) =>
    stretch.includes('\r') ? stretch.split('\r').some(spellsHint) : spellsHint(stretch),
  );
