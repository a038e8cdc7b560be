import { VERDICT_NAMES, type Verdict } from '../../../analyzer/verdicts.ts';
import { groupBy } from '../../../text/lists.ts';
import type { PageData, PageLine } from '../data.ts';
import { byId } from './dom.ts';

export interface Seen {
  line: PageLine;
  verdict: Verdict;
  timeline: string;
  place: string;
  run: number;
  text: string;
  asks: string;
  following: string;
  why: string;
}

export const data: PageData = JSON.parse(byId('data').textContent ?? '');

const text = (index: number) => data.texts[index] ?? '';

export const showings: Seen[] = data.showings.map(
  ([line, verdict, timeline, file, row, run, words, asks, following, followingRow, why]) => ({
    line: data.lines[line] as PageLine,
    verdict: VERDICT_NAMES[verdict] as Verdict,
    timeline: text(timeline),
    place: `${text(file)}:${row}`,
    run,
    text: text(words),
    asks: text(asks),
    following: followingRow ? `${text(following)} (row ${followingRow})` : '',
    why: text(why),
  }),
);

export const showingsOf = groupBy(showings, ({ line }) => line.id);
