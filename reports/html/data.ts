import type { Analysis, Group, Interval } from '../../analyzer/analysis.ts';
import type { Comparison } from '../../analyzer/compare/comparison.ts';
import { fraction, rateOf, repeatOf } from '../../analyzer/figures.ts';
import { VERDICT_NAMES } from '../../analyzer/verdicts.ts';
import { oneLine } from '../../text/printable.ts';
import { askOf, ordinal, range } from '../phrases.ts';

export interface PageLine {
  id: string;
  source: string;
  channel: string;
  text: string;
  boilerplate: boolean;
  showings: number;
  /** In the order of VERDICT_NAMES. */
  verdicts: number[];
  /** -1 when no showing is judged. */
  rate: number;
  followed: string;
  interval: string;
  baseRate: string;
  repeat: string;
  longestRun: number;
  unsatisfiable: string;
}

/** Texts are indexes into `PageData.texts`, since most of them recur. */
export type PageShowing = [
  line: number,
  verdict: number,
  timeline: number,
  file: number,
  row: number,
  run: number,
  text: number,
  asks: number,
  following: number,
  followingRow: number,
  why: number,
];

export interface Point {
  name: string;
  rate: number | null;
  interval: Interval | null;
  label: string;
}

export interface PageData {
  lines: PageLine[];
  showings: PageShowing[];
  texts: string[];
  byNumber: Point[];
  channels: { name: string; perSession: number }[];
  compared: { name: string; before: number; after: number }[];
}

const pointOf = ({ name, compliance, interval }: Group): Point => ({
  name: ordinal(name),
  rate: compliance.of > 0 ? rateOf(compliance) : null,
  interval,
  label: `${fraction(compliance)}, 95% interval: ${range(interval)}`,
});

/** What the page's script draws from, compact enough for tens of thousands of showings. */
export function pageData(analysis: Analysis, comparison: Comparison | undefined): PageData {
  const texts = new Map<string, number>();
  const ref = (text: string) => texts.get(text) ?? texts.set(text, texts.size).size - 1;
  const lineAt = new Map(analysis.lines.map(({ id }, index) => [id, index]));
  const showings = analysis.showings.map(
    (showing): PageShowing => [
      lineAt.get(showing.line) ?? 0,
      VERDICT_NAMES.indexOf(showing.verdict),
      ref(showing.agent ? `${showing.session}, subagent ${showing.agent}` : showing.session),
      ref(oneLine(showing.file)),
      showing.row,
      showing.run,
      ref(showing.text),
      ref(showing.asks.map(askOf).join('\n')),
      ref(showing.following ?? ''),
      showing.followingRow ?? 0,
      ref(showing.why),
    ],
  );
  return {
    lines: analysis.lines.map((line) => ({
      id: line.id,
      source: line.source,
      channel: line.channel,
      text: line.text,
      boilerplate: line.boilerplate,
      showings: line.showings,
      verdicts: VERDICT_NAMES.map((verdict) => line.verdicts[verdict]),
      rate: line.compliance.of > 0 ? rateOf(line.compliance) : -1,
      followed: fraction(line.compliance),
      interval: line.compliance.of > 0 ? range(line.interval) : '',
      baseRate: fraction(line.baseRate),
      repeat: repeatOf(line.repeat),
      longestRun: line.repeat.longestRun,
      unsatisfiable: line.unsatisfiable?.reason ?? '',
    })),
    showings,
    texts: [...texts.keys()],
    byNumber: analysis.byShowingNumber.map(pointOf),
    channels: analysis.channels.map(({ name, showings: count }) => ({
      name,
      perSession: count / analysis.totals.sessions,
    })),
    compared: (comparison?.sources ?? []).slice(0, 12).map(({ name, before, after }) => ({
      name,
      before: before?.repeat.longestRun ?? 0,
      after: after?.repeat.longestRun ?? 0,
    })),
  };
}
