import type { Invocation } from '../calls/invocation.ts';

/** Output for these is data, in which a line would not have stood anyway. */
const READS_DATA = /^(?:jq|yq|node|python|ruby|perl|convertfrom-json)$/i;
const KEEPS_MATCHES = /^(?:[ef]?grep|rg)$/;
const KEEPS_SOME_ROWS = /^(?:head|tail)(?: -(?:n ?)?(\d+))?$|^sed -n ['"]?1,(\d+)p['"]?$/;
/** A host trims blank rows from the ends of an output. */
const TRIMMED_ROWS = 3;

/** The filter that is known to have taken rows from an output, of which `rows` came through. */
export function filterThatCut(filters: Invocation[], rows: number): Invocation | undefined {
  if (filters.some(({ program }) => READS_DATA.test(program))) return undefined;
  return filters.find(({ program, command, args }) => {
    if (KEEPS_MATCHES.test(program)) return !args.some(({ text }) => text === '-v');
    const [whole, counted, last] = KEEPS_SOME_ROWS.exec(command.text) ?? [];
    const limit = Number(counted ?? last ?? 10);
    return whole !== undefined && rows + Math.min(TRIMMED_ROWS, limit / 4) >= limit;
  });
}
