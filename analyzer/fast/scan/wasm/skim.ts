// AssemblyScript, built to dist/skim.wasm. It looks at bytes 16 at a time, before anything is decoded.
// layout.ts says where things lie in its memory. A torn row can lead it past a chunk's end, as far as the next
// newline or zero byte, so callers check each place that it gives.
export { find } from './find';
export { afterWholeRows, outline } from './outline';
export { endOf, field, lastIn, previous, startOf, value } from './values';
