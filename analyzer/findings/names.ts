// How findings and reports name who printed a line.
import { clip, oneLine } from '../../lib/text/printable.ts';
import type { Line } from '../analysis.ts';

type Printer = Pick<Line, 'source' | 'channel' | 'by'>;

export const quoted = (text: string, limit = 100): string => `\`${clip(oneLine(text), limit).replaceAll('`', "'")}\``;

export function speaker({ source, channel, by }: Printer): string {
  if (channel === 'verb') return quoted(source);
  return `The ${quoted(source)} hook${by ? ` ${quoted(by, 60)}` : ''}`;
}

/** The code that prints a line: a verb, or a hook's command. Where the host does not record that, the hook's event. */
export const printerOf = ({ source, by }: Printer): string => by ?? source;

/** What a maintainer ships as one: a program with all its verbs, an MCP server with all its tools, or a hook. */
export function toolOf(printer: Printer): string {
  if (printer.channel === 'hook') return printerOf(printer);
  return /^mcp__.+?(?=__)|^\S+/.exec(printer.source)?.[0] ?? printer.source;
}

/** `tools` may name a program with a verb or a folder, as `--source` does. */
export const isOwnTool = (tools: string[], program: string): boolean =>
  tools.some((tool) => toolOf({ source: tool, channel: 'verb' }).toLowerCase() === program.toLowerCase());
