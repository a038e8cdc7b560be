import { FILE_EXTENSIONS } from './vocabulary.ts';

/** A word of a line, or one quoted, bracketed or backticked stretch of it. */
export interface Token {
  /** As written, without the sentence punctuation around it. */
  raw: string;
  /** Without its quotes. */
  text: string;
  quote: '`' | '"' | "'" | '';
  /** What parts it from the next token: a space, a comma or parenthesis, or the end of a sentence. */
  gap: 'space' | 'pause' | 'stop';
}

// The alternatives start with different characters and are bounded, so a match never backtracks far.
const TOKEN =
  /(?:Skill\([^()\s]{1,80}\)|`[^`]{1,1000}`|"[^"]{0,1000}"|(?<![\p{L}\d])'[^']{0,1000}'(?!\p{L})|<[^<>]{1,80}>|\[[^[\]]{0,120}\]|\$\([^()]{1,200}\)|\\.|[^\s()])+|[()]/gu;
const SEPARATOR = /^(?:[-–—→·#()]|->|=>|\/\/)$/;

export function tokenize(sentence: string): Token[] {
  const plain = sentence
    .replace(/[“”]/g, '"')
    .replace(/[‘’]/g, "'")
    .replace(/\*\*(?=[\w`])(?<!\/\*\*)|(?<=[\w`.])\*\*/g, '');
  const tokens: Token[] = [];
  let end = 0;
  for (const match of plain.matchAll(TOKEN)) {
    const previous = tokens.at(-1);
    const separates = SEPARATOR.test(match[0]);
    // A wide gap sets a command apart from its description.
    if (previous?.gap === 'space' && (separates || match.index - end > 1)) previous.gap = 'pause';
    end = match.index + match[0].length;
    if (separates) continue;
    // `git add .`, `./...` and `<file>...` end in dots of their own.
    const [, kept] = /^(\.\.?|(?:\S*[/>\]])?\.\.\.)[,;]?$/.exec(match[0]) ?? [];
    const raw = kept ?? match[0].replace(/[.,;:!?]{1,3}$/, '');
    const punctuation = match[0].slice(raw.length);
    const [, quote = '', inner] = /^([`"'])((?:(?!\1).)*)\1$/s.exec(raw) ?? [];
    const gap = punctuation === '' ? 'space' : /^[,:]$/.test(punctuation) ? 'pause' : 'stop';
    if (raw) tokens.push({ raw, text: inner ?? raw, quote: quote as Token['quote'], gap });
    else if (previous) previous.gap = gap;
  }
  return tokens;
}

/** Whether a word names a file or folder, which `and/or`, `Node.js` and `os.path` do not. */
export function isPath(text: string): boolean {
  if (/:\/\/|^[\w.-]+\.(?:com|org|net|io|dev|app|ai)\/|[()|=]|^-|^(?:Node|Next|Vue|Nuxt|Three|Chart)\.js$/.test(text))
    return false;
  const extension = /\.([a-z]\w{0,7})(?::\d+){0,2}$/i.exec(text)?.[1];
  if (/[\\/]/.test(text)) {
    const folder = /^(?:\.{1,2}|~|\.\w+|src|lib|docs?|tests?|out|dist|build|bin|app|packages)\/|\/$|^\/[^/]+\//.test(
      text,
    );
    return extension !== undefined || folder || /^[^/]+\/[^/]+\/[^/]/.test(text) || /\/[A-Z]{4,}$/.test(text);
  }
  if (/^(?:README|CHANGELOG|LICENSE|Makefile|Dockerfile|\.[a-z][\w.]+)$/.test(text)) return true;
  return !/\s/.test(text) && FILE_EXTENSIONS.has(extension?.toLowerCase() ?? '');
}

/** A path that is there to be run: `./deploy`, `bin/reel`, `tools/render.js`. */
export function isExecutablePath(text: string): boolean {
  if (!/^[\w@~.:\\/-]+$/.test(text) || text.includes('://') || text.endsWith('/')) return false;
  const extension = /[^./\\]\.(\w+)$/.exec(text)?.[1];
  if (extension !== undefined && !/^(?:sh|bash|[mc]?js|ts|py|rb|ps1|exe|cmd|bat)$/.test(extension)) return false;
  return /^\.\.?[\\/]|(?:^|[\\/])(?:\.?s?bin|scripts?|tools?)[\\/]/.test(text) || extension === 'sh';
}
