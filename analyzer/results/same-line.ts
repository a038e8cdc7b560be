// One session may not show that a word is a name, or which verb of a chain printed a line. Another often does.
import { groupBy } from '../../lib/text/lists.ts';
import type { JudgedShowing } from '../judge/judged.ts';
import type { JudgedTimeline } from '../judge/timeline.ts';
import { lineId, withOneMoreName } from '../lines/identity.ts';

type Identity = Pick<JudgedShowing, 'lineSource' | 'template'> & { line: string };

const keyOf = (source: string, text: string | null) => `${source}\n${text}`;

/** Gives what the showings whose source is sure tell of another. Undefined where they tell nothing, or disagree. */
function identifier(all: JudgedShowing[]): (judged: JudgedShowing) => Identity | undefined {
  const sure = all.filter(({ possible }) => !possible);
  const byTemplate = new Map(sure.map((each) => [keyOf(each.lineSource, each.template), each]));
  const verbsAsked = new Set(sure.flatMap(({ lineSource, ask }) => (ask?.includes(' ') ? keyOf(lineSource, ask) : [])));
  return ({ lineSource, template, possible, ask }) => {
    const templates = [...withOneMoreName(template), template];
    const [same, rival] = (possible ?? [lineSource]).flatMap(
      (source) => templates.map((each) => byTemplate.get(keyOf(source, each))).find(Boolean) ?? [],
    );
    if (same)
      return rival ? undefined : { line: same.showing.line, lineSource: same.lineSource, template: same.template };
    const [asking, other] = (possible ?? []).filter((source) => verbsAsked.has(keyOf(source, ask)));
    return asking && !other ? { line: lineId(asking, template), lineSource: asking, template } : undefined;
  };
}

/** Gives each showing the line that the other timelines show it to be. */
export function joinLines(timelines: JudgedTimeline[]): void {
  const all = timelines.flatMap(({ showings }) => showings);
  const identify = identifier(all);
  const known = new Map<JudgedShowing, Identity>();
  for (const alike of groupBy(all, (each) => `${each.possible} ${keyOf(each.lineSource, each.template)}`).values()) {
    const identity = identify(alike[0] as JudgedShowing);
    if (identity && identity.line !== alike[0]?.showing.line) for (const each of alike) known.set(each, identity);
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
