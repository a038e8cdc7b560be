import { load } from '../files/on-demand.ts';
import { packageFile } from '../files/package-file.ts';
import { SPELLINGS, type Spelling } from './credentials.ts';
import { lately } from './lately.ts';
import { Needles } from './needles.ts';
import { clip } from './printable.ts';

const MASK = '[masked]';
const EVERY = Object.values(SPELLINGS);
const NEEDLES = new Needles(EVERY);
/** A short prefix and a long stretch without a break, as the tokens of most providers have. A bare hash has no prefix. */
const MAY_BE_TOKEN = /(?<![\w.-])(?:[A-Za-z]{2,10}[_.-](?=[\w.-]{0,40}?[A-Za-z\d]{20})|dapi)[\w.=-]{24,1000}/g;
/** A quick test for the first kind. */
const LONG_STRETCH = /[_.-][A-Za-z\d]{20}/;

let tokenRules: typeof import('./token-rules.ts') | undefined;

const isToken = lately((word) => {
  tokenRules ??= load(packageFile('dist/token-rules.cjs'));
  return tokenRules?.isProvidersToken(word) === true;
});

const unlessToken = (word: string) => (/\d/.test(word) && isToken(word) ? MASK : word);

/** A hook masks only a few texts, and to make the search for all needles at once would cost it more than that. */
const FEW_TEXTS = 20;
let texts = 0;

function spellingsFor(text: string): Spelling[] {
  if (++texts > FEW_TEXTS) return NEEDLES.rowsFor(text);
  const lower = text.toLowerCase();
  return EVERY.filter(({ needles }) => needles.some((needle) => lower.includes(needle)));
}

function masked(text: string, alsoDoubtful: boolean): string {
  let rest = text;
  for (const { pattern, doubtful } of spellingsFor(text)) {
    if (doubtful && !alsoDoubtful) continue;
    rest = rest.replace(pattern, (_, kept: unknown) => (typeof kept === 'string' ? kept + MASK : MASK));
  }
  return LONG_STRETCH.test(rest) || rest.includes('dapi') ? rest.replace(MAY_BE_TOKEN, unlessToken) : rest;
}

/** Replaces whatever looks like a credential. It goes by shape, so it can miss one. */
export const mask = (text: string): string => masked(text, true);

/** Whether a text spells out a credential beyond doubt. */
export const holdsCredential = (text: string): boolean => masked(text, false) !== text;

/** Masked along with what is kept, so that a cut cannot leave half a credential. */
const MARGIN = 5000;

/** At most `length` characters from the start of a text, masked. */
export const maskedStart = (text: string, length: number): string => clip(mask(text.slice(0, length + MARGIN)), length);
