import type { TimelineEntry } from '../vendors/timeline.ts';
import { mayHoldLine } from './lines/find.ts';
import type { InputFile } from './read/discover.ts';
import { Neighbours } from './read/neighbours.ts';
import { type Reading, readTranscript } from './read/transcript.ts';

/** A file's timeline with its side files' text inside, so that it gives the same verdicts wherever it is put. */
export function readWholeTimeline(file: InputFile, emit: (entry: TimelineEntry) => void): Promise<Reading> {
  const neighbours = new Neighbours(file.path);
  return readTranscript(
    file,
    (entry) => {
      const full = 'sideFile' in entry && entry.sideFile ? neighbours.sideFile(entry.sideFile) : undefined;
      emit(full !== undefined && (entry.type === 'result' || entry.type === 'hook') ? { ...entry, full } : entry);
    },
    { mayHoldLine },
  );
}
