import { splitTagged } from './fields.ts';

/** An editor or a wrapper puts its context, such as `<ide_opened_file>`, in front of the person's words. */
const CONTEXT = /^\s*<(?!command-|bash-)([a-z]+(?:[_-][a-z]+)+)>[\s\S]*?<\/\1>\s*(?=\S)/;

const inTag = (text: string, tag: string) => splitTagged(text, tag).inside[0]?.trim() ?? '';

/** A prompt as the person typed it, without the tags in which Claude Code stores it and other formats pass it on. */
export function asTyped(stored: string): string {
  let text = stored;
  while (CONTEXT.test(text)) text = text.replace(CONTEXT, '');
  if (text.startsWith('<bash-input>')) return `!${inTag(text, 'bash-input')}`;
  if (!/^\s*<command-(?:name|message)>/.test(text)) return text;
  const name = inTag(text, 'command-name') || inTag(text, 'command-message');
  return `/${name.replace(/^\//, '')} ${inTag(text, 'command-args')}`.trimEnd();
}
