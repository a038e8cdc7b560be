// The one place that spells the marker.
import { memoised } from '../../lib/text/lists.ts';

const WORD = 'next';
const STEP = ' step';
const BOLD = ['**', '__'];

const bold = `(?:${BOLD.map((mark) => mark.replaceAll('*', '\\*')).join('|')})?`;
const spelling = `${WORD}(?:${STEP}s?)?${bold}:`;

const COMPOUNDS = ['step', 'action'].flatMap((noun) => ['', '_', '-'].map((joint) => WORD + joint + noun));
/** A JSON field that is a marker, where it names the program's own command. */
const field = `"(?:${WORD}|(?:${COMPOUNDS.join('|')})s?)": ?(?=["[{])`;

/** The bare word is common, so it goes with its closing quote: outside of a string, inside one, or deeper. */
export const FIELD_NEEDLES = [...COMPOUNDS, `${WORD}":`, `${WORD}\\":`, `${WORD}\\\\\\`];
export const MARKER_FIELD = new RegExp(`(?:^|[{,] ?)${field}`, 'i');

/** In lower case. Every text with a marker holds one of them, once its colours are gone. */
export const MARKER_NEEDLES = ['', STEP, `${STEP}s`].flatMap((step) =>
  ['', ...BOLD].map((mark) => `${WORD}${step}${mark}:`),
);

export const OPENING_MARKER = new RegExp(`^${spelling}(?![:=])${bold}`, 'i');
export const MARKER_AFTER_SENTENCE = new RegExp(
  `(?<=[.!;] {1,3}|\\S [—–→] |\\w \\(|\\bINFO {1,4})${spelling}(?= )`,
  'i',
);
export const ANY_MARKER = new RegExp(spelling, 'i');
export const EACH_MARKER = new RegExp(`${spelling}|${field}`, 'gi');
const MARKER_OR_FIELD = new RegExp(EACH_MARKER.source, 'i');

const START = '^(?:';

/** A marker of the user's, which is a regular expression. */
export const compileMarker = (source: string): RegExp => new RegExp(`${START}${source})`, 'i');

const NEEDLE_CHARACTERS = /^[a-z\d :_,;!@#%~-]+/i;

/** The text that a user's marker opens with, if it has one that is long enough to search for. */
export function openingOf(source: string): string | undefined {
  const literal = NEEDLE_CHARACTERS.exec(source)?.[0] ?? '';
  const certain = /[?*{]/.test(source[literal.length] ?? '') ? literal.slice(0, -1) : literal;
  return certain.length >= 3 && !source.includes('|') ? certain.toLowerCase() : undefined;
}

const searchFor = memoised((compiled) => new RegExp(openingOf(compiled.slice(START.length)) ?? '.', 'is'));

/** Whether a marker may stand in a text without colours: the usual one, or one of these from `compileMarker`. */
export const mayHoldMarker = (text: string, markers: RegExp[]): boolean =>
  MARKER_OR_FIELD.test(text) || markers.some(({ source }) => searchFor(source).test(text));
