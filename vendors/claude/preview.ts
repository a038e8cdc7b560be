// What the model gets in place of a long output, which Claude Code saves to a side file.

export const POINTER = 'persisted-output>';
/** The most that a preview holds. */
export const PREVIEW = 2000;
/** A hook's context of more characters than this goes to a side file. */
export const LONGEST_CONTEXT = 10_000;

export interface Preview {
  sideFile: string;
  /** The start of the output. */
  start: string;
  /** The length of the whole, as near as the host gives it. */
  length: number;
}

const UNITS: Record<string, number> = { KB: 1024, MB: 1024 ** 2, GB: 1024 ** 3 };

export function previewIn(text: string): Preview | undefined {
  if (!text.startsWith(POINTER, 1)) return undefined;
  const sideFile = /Full output saved to: (.+)/.exec(text)?.[1]?.trim();
  if (!sideFile) return undefined;
  const [, size = '0', unit = ''] = /\(([\d.]+) ?(\w+)\)/.exec(text) ?? [];
  const start = /^Preview \(first .{1,20}\):\n([\s\S]*?)(?:\n\.\.\.)?\n<\/persisted-output>/m.exec(text)?.[1] ?? '';
  return { sideFile, start, length: Math.round(Number(size) * (UNITS[unit] ?? 1)) };
}

/** Whether `whole` is the text that was previewed. */
export const isWholeOf = (whole: string, { start }: Preview): boolean =>
  whole.length > start.length && whole.startsWith(start.trim().slice(0, 200));
