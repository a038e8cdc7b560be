import type { JsonObject } from '../../lib/files/json.ts';
import { UserError } from '../../lib/text/user-error.ts';
import { FORMATS } from '../../vendors/registry.ts';
import type { InputFile } from './discover.ts';
import { LIMITS } from './limits.ts';
import type { Problem } from './problem.ts';
import { someString } from './strings.ts';

export type RowProblem = Omit<Problem, 'file'>;

/** A file's format, and whether its host has changed that format, are told from this many records. */
export const OPENING_RECORDS = 24;
/** So many are read even of a file that is otherwise passed over. */
const FEWEST_READ = OPENING_RECORDS / 2;
const MAX_UNRECOGNISED = 200;
/** What trials and hosts keep beside their transcripts. */
const OTHER_FILES = [
  /(?:^|[\\/])(?:outcome|nextline-trial)\.jsonl?$/i,
  ...Object.values(FORMATS).flatMap(({ otherFiles }) => otherFiles ?? []),
];
const CONVERSATION_KEYS = ['role', 'message', 'messages', 'content', 'tool', 'output', 'payload'];
const KNOWN_FORMATS = 'docs/formats.md lists the known formats, and the timeline that any harness can write.';

const tellsOfCall = (text: string, key: string) =>
  /^(?:command|cmd|arguments|tool_?(?:name|call_?id))$/i.test(key) ||
  (key === 'type' && /(?:tool|function)[\W_]?(?:call|use)/i.test(text));

/** Counts what is wrong with a file as it is read, and puts that into words. */
export class Flaws {
  /** The records that the format's reader did not understand: how many, and the rows of the first and of one with a marker. */
  readonly strange = { opening: 0, all: 0, first: 0, marked: 0 };
  private readonly listed: RowProblem[] = [];
  private damaged = 0;
  private unrecognised = 0;
  private conversational = false;
  /** The row of an early record that was not understood, and that looks like the use of a tool. */
  private strangeCall = 0;

  constructor(private readonly mayHoldLine: (text: string) => boolean) {}

  /** So much has passed without a known format that none is to be expected. */
  get isHopeless(): boolean {
    return this.unrecognised + this.damaged >= MAX_UNRECOGNISED;
  }

  damage(row: number, message: string): void {
    if (this.damaged === LIMITS.damagedRows)
      throw new UserError(`more than ${LIMITS.damagedRows} of its rows are damaged`);
    if (++this.damaged <= LIMITS.problemsPerFile) this.listed.push({ row, message });
  }

  notRecognised(record: JsonObject): void {
    this.unrecognised++;
    this.conversational ||= CONVERSATION_KEYS.some((key) => key in record);
  }

  /** It is the `nth` record since the format was recognised. */
  notUnderstood(record: JsonObject, row: number, nth: number): void {
    this.strange.all++;
    this.strange.first ||= row;
    if (nth <= OPENING_RECORDS) this.strange.opening++;
    if (!this.strange.marked && someString(record, (text) => this.mayHoldLine(text))) this.strange.marked = row;
    if (!this.strangeCall && nth <= FEWEST_READ && someString(record, tellsOfCall)) this.strangeCall = row;
  }

  /** The problem of a file that gave no call, where that is because it only looks like the format with this title. */
  ofLookalike(title: string): RowProblem | undefined {
    const message = `It opens like the format of ${title}, but none of its calls is understood, so it is not counted. It may be another host's, or a later version's. ${KNOWN_FORMATS}`;
    return this.strangeCall ? { row: this.strangeCall, message } : undefined;
  }

  /** The problems of a file in the format with this title. */
  ofTranscript(title: string, records: number): RowProblem[] {
    const { strange } = this;
    const problems = [...this.listed];
    const unlisted = this.damaged - LIMITS.problemsPerFile;
    if (unlisted > 0)
      problems.push({ row: problems.at(-1)?.row ?? 1, message: `Further damaged rows, not listed: ${unlisted}.` });
    const changed = `${title} may have changed its format, so counts may be too low. Upgrade nextline.`;
    const opening = Math.min(records, OPENING_RECORDS);
    if (strange.opening * 2 > opening) {
      const message = `${strange.opening} of its first ${opening} records are not understood. ${changed}`;
      problems.push({ row: strange.first, message });
    } else if (strange.marked && strange.all * 4 > records) {
      const message = `${strange.all} of its ${records} records are not understood, and this one holds a marker. ${changed}`;
      problems.push({ row: strange.marked, message });
    }
    return problems;
  }

  /** What to say of a file in no known format. One that is `skipped` is only listed. */
  ofOtherFile({ name, named, size }: InputFile): { problems: RowProblem[]; skipped: boolean } {
    if (!named && (size === 0 || OTHER_FILES.some((other) => other.test(name)) || !/\.(?:jsonl?|ndjson)\b/i.test(name)))
      return { problems: [], skipped: false };
    let message = `It is in no known transcript format. ${KNOWN_FORMATS}`;
    if (this.unrecognised === 0)
      message = this.damaged > 0 ? 'It holds no whole JSON record, so it is not read as a transcript.' : 'It is empty.';
    const looksLikeOne = this.conversational || (this.unrecognised === 0 && this.damaged > 0);
    const matters = named || (/\.(?:jsonl|ndjson)\b/i.test(name) && looksLikeOne);
    return { problems: matters ? [{ row: 1, message }] : [], skipped: !matters };
  }
}
