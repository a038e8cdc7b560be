import { fileURLToPath } from 'node:url';

/** A file that the package ships. This module is one folder deep, as source and as built. */
export const packageFile = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));
