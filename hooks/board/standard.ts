import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { settingsOf } from '../../config/settings.ts';
import { readText } from '../../lib/files/encoding.ts';
import { sectionsOf, sectionText, withoutComments } from '../flow/markdown.ts';
import type { Project } from '../project.ts';
import { attempt } from '../state/store.ts';
import { mentions } from './gap.ts';
import type { Item } from './items.ts';

const DEFAULT_TEMPLATE = '## What and why\n\n## How it was tested\n';

/** The configured template, or the one that GitHub would offer, or a plain one. */
export function templateOf({ root, top = root, config }: Project): string {
  const given = settingsOf(config.prStandard)?.template;
  const usual = ['.github', '.', 'docs'].flatMap((folder) =>
    (attempt(() => readdirSync(join(top, folder))) ?? [])
      .filter((name) => /^pull_request_template\.(?:md|txt)$/i.test(name))
      .map((name) => join(top, folder, name)),
  );
  const text = attempt(() => readText(given ? join(root, given) : (usual[0] ?? '')));
  return text?.replaceAll('\r\n', '\n') ?? DEFAULT_TEMPLATE;
}

const bare = (text: string) => withoutComments(text).replace(/\s+/g, ' ').trim();

/** What a body lacks: sections of the template that are absent or as the template left them, and its item. */
export function shortfalls(body: string, template: string, item: Item | undefined): string[] {
  if (!bare(body)) return ['a body'];
  const sections = sectionsOf(template).filter(
    ({ title }) => !/\b(?:optional|if (?:any|applicable|appropriate))\b/i.test(title),
  );
  const lacking = sections.flatMap(({ title, lines }) => {
    const written = sectionText(body, title);
    if (written === undefined) return [`the section "${title}"`];
    return !bare(written) || bare(written) === bare(lines.join('\n')) ? [`its own text under "${title}"`] : [];
  });
  return item && !mentions(body, item.id) ? [...lacking, `a mention of ${item.id}`] : lacking;
}

/** The template, with what is known of the item under its first heading. */
export function readyBody(template: string, item: Item | undefined): string {
  if (!item) return template.trim();
  const known = [item.title, item.body.slice(0, 1500), `Closes ${item.id}`].filter(Boolean).join('\n\n');
  const heading = /^#{1,6} .*$/m;
  return (
    heading.test(template) ? template.replace(heading, (line) => `${line}\n\n${known}`) : `${known}\n\n${template}`
  ).trim();
}
