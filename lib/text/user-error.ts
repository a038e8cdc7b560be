/** A fault in what the user gave. Its message names the file, the cause and the fix; the CLI prints it and exits 2. */
export class UserError extends Error {
  override name = 'UserError';
}

const CAUSES: Record<string, string> = {
  ENOENT: 'it does not exist',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EISDIR: 'it is a folder',
  ENOTDIR: 'a part of its path is not a folder',
  EEXIST: 'a file is in the way',
  ELOOP: 'its symbolic links form a loop',
  ENOSPC: 'the disk is full',
  EROFS: 'the disk is read-only',
};

/** Why a file operation failed, as the end of a sentence. */
export function causeOf(error: unknown): string {
  const code = (error as NodeJS.ErrnoException | undefined)?.code ?? '';
  return CAUSES[code] ?? (error instanceof Error ? error.message : String(error));
}
