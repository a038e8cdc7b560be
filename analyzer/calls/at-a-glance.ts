// About half of all calls only look around, which a glance at their words can tell. That spares a search of their output.
import { words } from '../../lib/text/words.ts';

const PLAIN_LOOKS = words('cat head tail nl sed grep rg jq sort uniq cut tr ls wc pwd cd echo printf');
const GIT_SHOWS = /^git (?:diff|log|show|blame|grep)(?: |$)/;
const QUOTED = /'[^']*'|"(?:[^"\\$`]|\\.)*"/g;
/** With any of these a command may write, start another, or hide where it ends. */
const UNPLAIN = /[`$<>(){}'"\\#]|(?:^|[^&])&(?!&)|\s-[a-z]{0,3}i|--in-?place/;

/** True only where each command of the line is a look-around that says nothing of its own. False tells nothing. */
export function onlyShows(commandLine: string): boolean {
  if (commandLine.length > 2000) return false;
  const bare = commandLine.replace(QUOTED, '_').replace(/ 2>(?:&1|\/dev\/null)/g, '');
  if (UNPLAIN.test(bare)) return false;
  const isLook = (command: string) => PLAIN_LOOKS.has(command.split(' ', 1)[0] ?? '') || GIT_SHOWS.test(command);
  return bare.split(/&&|\|\|?|[;\n]/).every((command) => isLook(command.trim()));
}
