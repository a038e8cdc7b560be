import { dirname, sep } from 'node:path';
import { groupBy } from '../../lib/text/lists.ts';
import type { FileResult } from './file.ts';

/** A subagent's file can replay its parent's replies, as that of a side question does. They were paid for once. */
export function countRepliesOnce(results: FileResult[]): void {
  const all = results.flatMap(({ replies }) => [...(replies ?? [])]);
  for (const files of groupBy(all, ([{ id }]) => id).values()) {
    const parents = groupBy(files, ([{ file }]) => dirname(file));
    for (const [session, replies] of files) {
      const above = [...parents].flatMap(([folder, some]) => (isBelow(folder, dirname(session.file)) ? some : []));
      const paid = new Set(above.flatMap(([, theirs]) => unpacked(theirs).map(([reply]) => reply)));
      for (const [reply, input = 0, output = 0] of paid.size > 0 ? unpacked(replies) : []) {
        if (session.tokens && paid.has(reply))
          session.tokens = { input: session.tokens.input - input, output: session.tokens.output - output };
      }
    }
  }
}

const isBelow = (folder: string, inner: string) => (folder === '.' ? inner !== '.' : inner.startsWith(folder + sep));

const unpacked = (replies: Float64Array) =>
  Array.from({ length: replies.length / 3 }, (_, at) => replies.subarray(3 * at, 3 * at + 3));
