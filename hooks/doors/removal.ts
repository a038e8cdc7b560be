import { homedir } from 'node:os';
import picomatch from 'picomatch';
import type { SimpleCommand } from '../../shell/command.ts';
import { resolvePath } from '../../shell/paths.ts';
import { readArguments } from './door.ts';

const fits = (pattern: string, part: string) =>
  pattern === part || (/[*?[{]/.test(pattern) && picomatch.isMatch(part, pattern.replaceAll('[!', '[^')));

/** Whether an `rm` takes this folder with it: by its name, by a glob, or with a folder above it. */
export function removes({ program, args, dir }: SimpleCommand, folder: string): boolean {
  if (program !== 'rm') return false;
  const { operands, has } = readArguments(args, new Set());
  const parts = folder.split('/');
  return operands.some(({ text, dynamic }) => {
    if (dynamic && !/^\$\{?HOME\b[^$`]*$/.test(text)) return false;
    const path = text && resolvePath(dir, text.replace(/^(?:~|\$HOME|\$\{HOME\})(?=\/|$)/, homedir));
    if (!path || !has('-r', '-R', '--recursive')) return path === folder;
    const patterns = path.replace(/\/$/, '').split('/');
    return patterns.length <= parts.length && patterns.every((pattern, at) => fits(pattern, parts[at] ?? ''));
  });
}
