import { resolve } from 'node:path';
import { settingsOf } from '../../config/settings.ts';
import { readText } from '../../lib/files/encoding.ts';
import { yaml } from '../../lib/files/on-demand.ts';
import { oneLine } from '../../lib/text/printable.ts';
import { causeOf } from '../../lib/text/user-error.ts';
import { object, string } from '../../vendors/fields.ts';
import { withoutComments } from '../flow/markdown.ts';
import { runShell } from '../programs.ts';
import type { Project } from '../project.ts';
import { ofKind, type Records } from '../state/records.ts';
import { deadlineOf, freshOrStale, type Reading } from './cached.ts';
import { type Gap, mentions } from './gap.ts';
import type { Link } from './github.ts';

/** A piece of work that is still open. */
export interface Item {
  /** A number is written `#12`, as GitHub does. */
  id: string;
  title: string;
  body: string;
  pr?: number | undefined;
  /** `plan`, or the one who must act. */
  waitsOn: string;
}

/** `- [ ] ABC-1: Title (waits on owner)`. A task without an id goes by its title. */
function tasksIn(markdown: string): unknown[] {
  return [...withoutComments(markdown).matchAll(/^\s*(?:[-*+]|\d+\.) \[([ xX])\] +(.*\S)/gm)].map(
    ([, tick, text = '']) => {
      const [suffix = '', waitsOn] = / \(waits on ([^()]+)\)$/i.exec(text) ?? [];
      const task = text.slice(0, text.length - suffix.length);
      const [, id = task, title = task] = /^(#\d+(?=:? )|[\w.-]+(?=: )):? +(.*)/.exec(task) ?? [];
      return { id, title, waitsOn, done: tick !== ' ' };
    },
  );
}

function itemsIn(value: unknown): Item[] {
  const entries = Array.isArray(value) ? value : (object(value).items ?? value ?? []);
  if (!Array.isArray(entries)) throw new Error('it is no list. Give a list of items, each with an id and a title');
  return entries.map(object).flatMap((entry, index) => {
    const given = entry.id ?? entry.number;
    const id =
      typeof entry.number === 'number'
        ? String(entry.number)
        : typeof given === 'number'
          ? String(given)
          : oneLine(string(given));
    if (!id) throw new Error(`item ${index + 1} has no id. Add one`);
    if (entry.done === true || /^(?:done|closed|merged)$/i.test(string(entry.state ?? entry.status))) return [];
    const waitsOn = string(entry.waitsOn).toLowerCase();
    return [
      {
        id: id.replace(/^\d+$/, '#$&'),
        title: oneLine(string(entry.title)),
        body: string(entry.body),
        pr: Number(entry.pr) || undefined,
        waitsOn,
      },
    ];
  });
}

export function readItems(project: Project): Reading<Item[]> {
  const source = settingsOf(project.config.board)?.items;
  if (source === undefined) return { data: [] };
  if (typeof source === 'string') {
    try {
      const text = readText(resolve(project.root, source));
      return {
        data: itemsIn(/\.(?:md|markdown|txt)$/i.test(source) ? tasksIn(text) : yaml().parse(text, { merge: true })),
      };
    } catch (error) {
      return { trouble: `cannot read ${source}: ${causeOf(error)}` };
    }
  }
  return freshOrStale(project, 'items', () => {
    const { stdout, failure } = runShell(source.run, { cwd: project.root, timeout: deadlineOf(project) - Date.now() });
    if (failure) throw new Error(`\`${source.run}\` ${failure}`);
    return itemsIn(JSON.parse(stdout.trim()));
  });
}

/** Whether a pull request, or the makings of one, is about an item. */
export const isAbout = ({ title, body, branch }: Omit<Link, 'number'>, { id }: Item): boolean =>
  mentions(`${title}\n${body}`, id) || mentions(branch, id.replace(/^#/, ''));

/** `links` is undefined where pull requests are not read: an item is then a gap until it is done. */
export function itemGap(item: Item, links: Link[] | undefined, records: Records): Gap | undefined {
  const { id, title, waitsOn } = item;
  const approved = ofKind(records, 'plan').findLast((record) => record.item === id)?.approved;
  if (waitsOn.startsWith('plan')) {
    if (!approved)
      return { item: id, check: 'plan', text: `${title}: its plan needs approval`, state: 'waiting', waitsOn: 'plan' };
  } else if (waitsOn)
    return { item: id, check: 'owner', text: `${title}: waits on ${waitsOn}`, state: 'waiting', waitsOn: 'owner' };
  if (!links) return { item: id, check: 'open', text: title || 'it is open', state: 'actionable' };
  if (item.pr || links.some((link) => isAbout(link, item))) return undefined;
  return {
    item: id,
    check: 'pr',
    text: `${title}: it has no pull request. Open one that names ${id}`,
    state: 'actionable',
  };
}
