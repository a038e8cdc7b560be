// Modules that cost a hook more to load than all its usual work. Each is loaded at its first use.
import { createRequire } from 'node:module';

export const load = (name: string) => createRequire(import.meta.url)(name);

export const nodeCrypto = (): typeof import('node:crypto') => load('node:crypto');
export const jsonc = (): typeof import('jsonc-parser') => load('jsonc-parser');
export const picomatch = (): typeof import('picomatch') => load('picomatch');
export const tinyglobby = (): typeof import('tinyglobby') => load('tinyglobby');
export const toml = (): typeof import('smol-toml') => load('smol-toml');
export const tty = (): typeof import('node:tty') => load('node:tty');
export const yaml = (): typeof import('yaml') => load('yaml');
