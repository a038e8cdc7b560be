import { groupBy } from '../../lib/text/lists.ts';
import type { EventBase, HookOutput } from '../timeline.ts';
import type { HookText } from './hook-rows.ts';
import { isWholeOf, previewIn } from './preview.ts';

/** One stored copy of a hook's text. Where several kinds hold the same text, the lowest rank is the showing. */
export interface HookCopy extends EventBase, HookText {
  event: string;
  by?: string | undefined;
  /** The tool call that it belongs to. */
  call?: string | undefined;
  /** The whole text, where `text` is only its start. */
  full?: string | undefined;
}

const isForPerson = ({ kind }: HookCopy) => kind === 'person' || kind === 'copy';
const worth = ({ delivered, rank }: HookCopy) => (delivered ? 3 : 0) - rank;

/** Only a hook's raw output names its command and is whole, so the other copies get both from it. */
function joined(stored: HookCopy[]): HookCopy[] {
  const unclaimed = new Set(stored.filter(({ rank }) => rank === 2));
  const previewed = new Set<HookCopy>();
  for (const copy of stored) {
    if (copy.rank === 2) continue;
    const preview = previewIn(copy.text);
    for (const raw of unclaimed) {
      if (raw.event !== copy.event || isForPerson(raw) !== isForPerson(copy)) continue;
      if (preview ? !isWholeOf(raw.text, preview) : raw.text !== copy.text) continue;
      unclaimed.delete(raw);
      copy.by ??= raw.by;
      copy.kind = raw.kind;
      if (preview) {
        copy.full = raw.text;
        previewed.add(raw);
      }
      break;
    }
  }
  return stored.filter((copy) => copy.kind !== 'copy' && !previewed.has(copy));
}

/** Turns the copies stored between two replies into one event for each time a hook spoke. */
export function hookOutputs(stored: HookCopy[]): HookOutput[] {
  const groups = groupBy(joined(stored), ({ event, text }) => `${event} ${text}`);
  const shown = [...groups.values()].flatMap((same) => {
    const best = same.reduce((most, copy) => Math.max(most, worth(copy)), -2);
    const by = same.find((copy) => copy.by)?.by;
    return same.filter((copy) => worth(copy) === best).map((copy) => ({ ...copy, by: copy.by ?? by }));
  });
  return shown
    .sort((a, b) => a.row - b.row)
    .map(({ text, delivered, row, time, agent, key, event, by, full }) => {
      const sideFile = previewIn(text)?.sideFile;
      const whole = full ?? (delivered || sideFile ? undefined : text);
      return { type: 'hook', row, time, agent, key, event, by, text: delivered ? text : '', full: whole, sideFile };
    });
}
