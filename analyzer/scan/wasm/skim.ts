// AssemblyScript, built to dist/skim.wasm. It looks at bytes 16 at a time, before anything is decoded.
// Each row ends at a newline or a zero byte. layout.ts says where things lie in its memory.
export { find } from './find';
export { afterWholeRows, outline } from './outline';
export { endOf, field, lastIn, previous, startOf, value } from './values';
