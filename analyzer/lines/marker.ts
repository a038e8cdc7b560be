// The one place that spells the marker.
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

/** A marker of the user's, which is a regular expression. */
export const compileMarker = (source: string): RegExp => new RegExp(`^(?:${source})`, 'i');
