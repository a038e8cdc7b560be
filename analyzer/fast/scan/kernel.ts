import { readFileSync } from 'node:fs';
import { packageFile } from '../../../lib/files/package-file.ts';
import { MEMORY_BYTES } from './layout.ts';

/** What wasm/skim.ts exports. */
export interface Kernel {
  memory: WebAssembly.Memory;
  find(start: number, end: number): number;
  outline(start: number): number;
  afterWholeRows(start: number, limit: number, longest: number): number;
  field(object: number, name: number): number;
  value(entry: number): number;
  startOf(entry: number): number;
  endOf(entry: number): number;
  lastIn(entry: number): number;
  previous(entry: number): number;
}

const PAGE_BYTES = 65_536;

/** Undefined where Node runs without WebAssembly or the processor has no SIMD. */
export function loadKernel(): Kernel | undefined {
  const code = readFileSync(packageFile('dist/skim.wasm'));
  if (typeof WebAssembly === 'undefined' || !WebAssembly.validate(code)) return undefined;
  const kernel = new WebAssembly.Instance(new WebAssembly.Module(code)).exports as unknown as Kernel;
  kernel.memory.grow(Math.ceil(MEMORY_BYTES / PAGE_BYTES));
  return kernel;
}
