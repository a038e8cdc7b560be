/** The files that an `apply_patch` text or a unified diff changes. */
export function patchedFiles(patch: string): string[] {
  const headers = patch.matchAll(/^(?:\*\*\* (?:(?:Add|Update|Delete) File|Move to): |\+\+\+ b\/)(.+)$/gm);
  return [...headers].map((header) => (header[1] ?? '').trim());
}
