import type { Events } from '../../vendors/host.ts';
import type { Handler } from './handler.ts';

/** No host cuts an output that is shorter. */
const SHORT = 2000;

/** A terminal may have wrapped the row. */
const squeezed = (text: string) => text.replace(/\s+/g, '');

/** Another call may end while the verb's own is still under way, and the line then comes with that one's output. */
function mayHaveLost({ call: { action }, result }: Events['afterTool'], verb: string): boolean {
  if (action.tool !== 'shell') return false;
  return action.command.includes(verb) || /[|>]/.test(action.command) || result.text.length >= SHORT || !!result.cut;
}

/** The line that the model did not get, as when a verb's output was cut, filtered or sent to a file. */
export const lostLine: Handler<'afterTool'> = (event, { seen }) => {
  const { text, verb } = seen.unsure() ?? {};
  if (!text) return undefined;
  const lastRow = text.slice(text.lastIndexOf('\n') + 1);
  if (squeezed(event.result.text).includes(squeezed(lastRow))) return void seen.settle();
  return (!verb || mayHaveLost(event, verb)) && seen.settle() ? { context: text } : undefined;
};
