import { fileURLToPath } from 'node:url';

/** As source this module lies two folders below the package's root, and as built it lies in dist/. */
const toRoot = () => (import.meta.url.endsWith('.ts') ? '../../' : '../');

/** A file that the package ships. */
export const packageFile = (path: string): string => fileURLToPath(new URL(toRoot() + path, import.meta.url));
