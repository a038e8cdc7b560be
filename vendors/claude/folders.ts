import { basename } from 'node:path';

/** A longer name is cut here, and ends on a hash. */
const LONGEST = 200;
/** The name that a path from the root, or from a Windows drive, is given. */
const FROM_PATH = /^(?:-|[a-z]--)/i;

const nameOf = (path: string) =>
  path
    .replace(/[^a-zA-Z0-9]/g, '-')
    .slice(0, LONGEST)
    .toLowerCase();

/**
 * Claude Code names a project's folder after its path, unless `CLAUDE_CODE_PROJECT_DIR_NAME` gives another name.
 * Where the name is such a one, or is longer as a subfolder's is, the sessions in it decide.
 */
export function owns(subfolder: string, root: string): boolean | undefined {
  const name = basename(subfolder);
  if (name === root.replace(/[^a-zA-Z0-9]/g, '-')) return true;
  const mayBeOwn = [root, root.normalize('NFC')].some((path) => name.toLowerCase().startsWith(nameOf(path)));
  return mayBeOwn || !FROM_PATH.test(name) ? undefined : false;
}
