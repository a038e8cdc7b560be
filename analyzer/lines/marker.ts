// The one place that spells the marker.
import { memoised } from '../../lib/text/lists.ts';

const WORD = 'next';
const STEP = ' step';
const BOLD = ['**', '__'];

const bold = `(?:${BOLD.map((mark) => mark.replaceAll('*', '\\*')).join('|')})?`;
const spelling = `${WORD}(?:${STEP}s?)?${bold}:`;

/** In lower case. Every text with a marker holds one of them, once its colours are gone. */
export const MARKER_NEEDLES = ['', STEP, `${STEP}s`].flatMap((step) =>
  ['', ...BOLD].map((mark) => `${WORD}${step}${mark}:`),
);

export const OPENING_MARKER = new RegExp(`^${spelling}(?![:=])${bold}`, 'i');
export const ANY_MARKER = new RegExp(spelling, 'i');
export const EACH_MARKER = new RegExp(spelling, 'gi');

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
  ANY_MARKER.test(text) || markers.some(({ source }) => searchFor(source).test(text));
