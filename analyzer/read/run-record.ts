// What a trial keeps beside the transcript of each run, and `compare` reads there.
export const OUTCOME = 'outcome.json';
export const STORED_VERSION = 1;
