import { clip } from './printable.ts';

const MASK = '[masked]';
const SECRET_NAME =
  '(?:token|secret|password|passwd|passphrase|api[-_]?key|access[-_]?key|private[-_]?key|credentials?)';
/** A literal value: variables (`$X`) and placeholders (`<x>`, `{x}`) are no secrets. */
const VALUE = String.raw`(?:"(?![$<{])[^"\n]{1,4096}"|'(?![<{])[^'\n]{1,4096}'|(?![-$<{["'])[^\s"'\x60&;|]+)`;

/** Group 1, where there is one, introduces the secret and is kept. Lookaheads are bounded, to stay linear. */
const PATTERNS = [
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----[\w\s+/=\\:,]*(?:-----END [A-Z ]{0,30}-----)?/g,
  /\b(?:gh[pousr]_|github_pat_|glpat-|npm_|hf_|pypi-|xox[abeprs]-|sk-|[sr]k_(?:live|test)_|AIza|ya29\.)(?![a-z_-]{1,200}(?![\w-]))[\w-]{16,}/g,
  /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g,
  /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
  /(:\/\/[^\s/:@]{0,256}:)(?!\$)[^\s/@]{1,256}(?=@)/g,
  /(\bauthorization["']?: {0,4}["']?(?:bearer|basic|token) {1,4}|\bbearer {1,4}(?=[\w.~+/=-]{16}))[\w.~+/=-]+/gi,
  /(\s(?:-u|--user)[ =]["']?[\w.@-]{1,128}:)(?![$\d/])[^\s"']+/g,
  new RegExp(String.raw`(${SECRET_NAME}(?:_key)?=|--[\w-]{0,40}${SECRET_NAME} )${VALUE}`, 'gi'),
  new RegExp(String.raw`(${SECRET_NAME}["']? ?[:=] {0,4}["']?)(?=[\w.~+/=-]{0,64}\d)[\w.~+/=-]{8,}`, 'gi'),
  new RegExp(String.raw`(${SECRET_NAME}": {0,4}")(?![$<{[])[^"\n]{1,4096}(?=")`, 'gi'),
];

/** Replaces whatever looks like a credential. It goes by shape, so it can miss one. */
export function mask(text: string): string {
  let masked = text;
  for (const pattern of PATTERNS) {
    masked = masked.replace(pattern, (_, kept: unknown) => (typeof kept === 'string' ? kept + MASK : MASK));
  }
  return masked;
}

/** Masked along with what is kept, so that a cut cannot leave half a credential. */
const MARGIN = 5000;

/** At most `length` characters from the start of a text, masked. */
export const maskedStart = (text: string, length: number): string => clip(mask(text.slice(0, length + MARGIN)), length);
