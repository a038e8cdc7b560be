import { discover } from '../analyzer/read/discover.ts';
import { readWholeTimeline } from '../analyzer/whole-timeline.ts';
import { UserError } from '../lib/text/user-error.ts';
import { inputNotes } from '../reports/terminal/input.ts';
import { Screen } from '../reports/terminal/screen.ts';
import { timelineRow, timelineText } from '../reports/timeline.ts';
import type { Io } from './io.ts';
import { lookOf } from './writing.ts';

export async function timelineCommand(path: string, flags: { json?: boolean }, io: Io): Promise<void> {
  const { files } = await discover([path], io.cwd(), io.stdin);
  const [file] = files;
  if (!file || files.length > 1) {
    const example = file ? `, such as ${file.name}` : '';
    throw new UserError(`${path} holds ${files.length} files, and timeline reads one. Name a transcript${example}.`);
  }
  const screen = new Screen(lookOf(io));
  const { format, problems } = await readWholeTimeline({ ...file, named: true }, (entry) =>
    io.stdout.write(flags.json ? timelineRow(entry) : timelineText(entry, screen)),
  );
  if (!format) throw new UserError(`${file.name}: ${problems[0]?.message}`);
  if (problems.length > 0)
    io.stderr.write(
      `${inputNotes({ problems: problems.map((problem) => ({ file: file.name, ...problem })), skipped: [] }, screen)}\n`,
    );
}
