import type { TimelineEntry } from '../vendors/timeline.ts';
import type { InputFile } from './input/discover.ts';
import { readSideFile } from './input/side-files.ts';
import { type Reading, readTranscript } from './read.ts';

/** A file's timeline with its side files' text inside, so that it gives the same verdicts wherever it is put. */
export function readWholeTimeline(file: InputFile, emit: (entry: TimelineEntry) => void): Promise<Reading> {
  return readTranscript(file, (entry) => {
    const full = 'sideFile' in entry && entry.sideFile ? readSideFile(file.path, entry.sideFile) : undefined;
    emit(full !== undefined && (entry.type === 'result' || entry.type === 'hook') ? { ...entry, full } : entry);
  });
}
