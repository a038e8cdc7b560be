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
      for (const [reply, { input, output }] of above.length > 0 ? replies : []) {
        if (session.tokens && above.some(([, theirs]) => theirs.has(reply)))
          session.tokens = { input: session.tokens.input - input, output: session.tokens.output - output };
      }
    }
  }
}

const isBelow = (folder: string, inner: string) => (folder === '.' ? inner !== '.' : inner.startsWith(folder + sep));
