import { plural } from '../../../../lib/text/printable.ts';
import { inCode, summaryOf } from '../../summary.ts';
import type { Child } from '../dom.ts';
import { stats } from '../frame.ts';
import { seconds } from './hooks.ts';
import { refusalsLink } from './programs.ts';
import { figure, type Scope, sumOf } from './scope.ts';

const runsOf = ({ hooks }: Scope) => sumOf(hooks, ({ runs }) => runs);

/** The row under the title, for a tool that is picked. */
export function toolSummary(scope: Scope): string {
  const [program] = scope.programs;
  const runs = runsOf(scope);
  const parts = [
    program && `${plural(program.calls, 'call')} in ${plural(program.sessions, 'session')}`,
    runs !== null && plural(runs, 'hook run'),
  ];
  return summaryOf(scope, `${inCode(scope.tool)} has ${parts.filter(Boolean).join(' and ') || 'no call'}`);
}

/** The totals, or those of the program or the hook that is picked. */
export function headline(scope: Scope): Child {
  const { tool, totals, programs, hooks } = scope;
  const [program] = programs;
  if (!tool) {
    return stats([
      ['Calls', figure(totals.calls), `in ${plural(totals.sessions, 'session')}`],
      ['Failed', figure(totals.failed), 'calls that ended in an error'],
      ['Failed with no line', figure(totals.unguided), 'nothing said what to do next'],
      ['Hook runs', figure(totals.hookRuns), 'that the host recorded'],
    ]);
  }
  if (program) {
    return stats([
      ['Calls', figure(program.calls), `in ${plural(program.sessions, 'session')}`],
      ['Failed', figure(program.failed), `and ${plural(program.helpCalls, 'call')} for help`],
      ['Refused', refusalsLink(program, scope), 'calls that it would not take as typed'],
      ['Carried a line', figure(program.guided), 'calls whose output said what to do next'],
      hooks.length > 0 && ['Hook runs', figure(runsOf(scope)), 'of its own hooks'],
    ]);
  }
  const sum = (key: 'spoke' | 'cut' | 'denials' | 'errors' | 'milliseconds') => sumOf(hooks, (hook) => hook[key]);
  const unnamed = sumOf(hooks, ({ name, event, runs }) => (name === event ? runs : null));
  return (
    hooks.length > 0 &&
    stats([
      [
        'Hook runs',
        figure(runsOf(scope)),
        unnamed ? `with ${figure(unnamed)} at its events that the host does not name` : 'that the host recorded',
      ],
      ['Spoke', figure(sum('spoke')), 'runs that gave text for the model'],
      Boolean(sum('cut')) && ['Cut by host', figure(sum('cut')), 'of those'],
      Boolean(sum('denials')) && ['Denials', figure(sum('denials')), 'calls that it stopped'],
      ['Errors', figure(sum('errors')), 'runs that failed'],
      ['Seconds', seconds(sum('milliseconds')), 'over the runs whose time is recorded'],
    ])
  );
}
