import { appendFileSync } from 'node:fs';
import { attempt, prepare } from '../state/store.ts';

export interface Sink {
  /** False when its reader has gone. */
  write(chunk: string | Uint8Array): boolean;
}

/** Kept free under a host's limit, for the closing lines and for what else the call prints. */
const RESERVE = 3000;
const TAIL = 7000;
const LOG_BYTES = 100_000_000;

/**
 * Passes a verb's output on. Under a host that cuts off the end of a long output, and the line with it, the start is
 * streamed, the end is held back until the verb is over, and the middle goes only to a log.
 */
export class Relay {
  private room: number;
  private readonly tail: number;
  private readonly shown: Buffer[] = [];
  private held = Buffer.alloc(0);
  private leftOut = 0;
  /** What the log holds, as the start of a sentence. */
  private logged = '';
  /** The streams that stand in the middle of a line. */
  private readonly midLine = new Set<Sink>();

  constructor(
    private readonly stdout: Sink,
    private readonly limit: number | undefined,
    private readonly log: string,
  ) {
    const most = limit ?? Number.POSITIVE_INFINITY;
    // A user can set the limit lower than these two together.
    const third = Math.floor(most / 3);
    this.tail = Math.min(TAIL, third);
    this.room = most - Math.min(RESERVE, third) - this.tail;
  }

  get passesAll(): boolean {
    return this.limit === undefined;
  }

  /** False when the sink's reader has gone. */
  pass(chunk: Buffer, sink: Sink): boolean {
    const now = chunk.subarray(0, chunk.length <= this.room ? chunk.length : characterStart(chunk, this.room));
    const taken = this.show(now, sink);
    if (!this.passesAll && now.length > 0) this.shown.push(now);
    this.room = now.length < chunk.length ? 0 : this.room - now.length;
    if (now.length < chunk.length) this.hold(chunk.subarray(now.length));
    return taken;
  }

  /** Writes what was held back, and leaves the output at the start of a line. */
  end(): void {
    if (this.leftOut > 0) {
      this.endLine();
      this.stdout.write(`[${this.leftOut} bytes left out${this.logged && `. ${this.logged} in ${this.log}`}]\n`);
    }
    this.show(this.held, this.stdout);
    this.endLine();
  }

  private hold(chunk: Buffer): void {
    const held = Buffer.concat([this.held, chunk]);
    const cut = held.length > this.tail ? characterStart(held, held.length - this.tail) : 0;
    if (this.leftOut > LOG_BYTES) this.logged &&= 'The first 100 MB are';
    else if (cut > 0 || this.leftOut > 0) {
      attempt(() => {
        prepare(this.log);
        appendFileSync(this.log, this.leftOut > 0 ? chunk : Buffer.concat([...this.shown, held]));
        this.logged = 'The whole output is';
      });
    }
    this.leftOut += cut;
    this.held = held.subarray(cut);
  }

  private show(chunk: Buffer, sink: Sink): boolean {
    if (chunk.length === 0) return true;
    if (chunk.at(-1) === 0x0a) this.midLine.delete(sink);
    else this.midLine.add(sink);
    return sink.write(chunk);
  }

  private endLine(): void {
    for (const sink of this.midLine) sink.write('\n');
    this.midLine.clear();
  }
}

/** Steps back from inside a UTF-8 sequence to its first byte. */
function characterStart(bytes: Buffer, offset: number): number {
  let at = offset;
  while (at > 0 && offset - at < 3 && ((bytes[at] ?? 0) & 0xc0) === 0x80) at--;
  return at;
}
