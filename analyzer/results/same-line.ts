// One session may not show that a word is a name, or which verb of a chain printed a line. Another often does.
import { groupBy } from '../../lib/text/lists.ts';
import type { JudgedShowing } from '../judge/judged.ts';
import type { JudgedTimeline } from '../judge/timeline.ts';
import { withOneMoreName } from '../lines/identity.ts';

const keyOf = (source: string, template: string) => `${source}\n${template}`;

/** Gives each showing the line that the other timelines show it to be. */
export function joinLines(timelines: JudgedTimeline[]): void {
  const all = timelines.flatMap(({ showings }) => showings);
  const sure = new Map(
    all.flatMap((each) => (each.possible ? [] : [[keyOf(each.lineSource, each.template), each] as const])),
  );
  const knownAs = ({ lineSource, template, possible }: JudgedShowing): JudgedShowing | undefined => {
    const templates = [...withOneMoreName(template), template];
    const fitting = (possible ?? [lineSource]).flatMap(
      (source) => templates.map((each) => sure.get(keyOf(source, each))).find(Boolean) ?? [],
    );
    return fitting.length === 1 ? fitting[0] : undefined;
  };
  const alike = groupBy(all, ({ lineSource, template, possible }) => `${possible} ${keyOf(lineSource, template)}`);
  const known = new Map<JudgedShowing, Pick<JudgedShowing, 'lineSource' | 'template'> & { line: string }>();
  for (const same of alike.values()) {
    const other = knownAs(same[0] as JudgedShowing);
    if (!other || other.showing.line === same[0]?.showing.line) continue;
    for (const each of same)
      known.set(each, { line: other.showing.line, lineSource: other.lineSource, template: other.template });
  }
  for (const { showings, repeats } of timelines) {
    const renamed = new Map<string, string>();
    for (const judged of showings) {
      const { line, ...same } = known.get(judged) ?? {};
      if (!line) continue;
      renamed.set(judged.showing.line, line);
      Object.assign(judged, same);
      Object.assign(judged.showing, { line }, judged.possible && { source: judged.lineSource });
    }
    for (const repeat of repeats) repeat.line = renamed.get(repeat.line) ?? repeat.line;
  }
}
