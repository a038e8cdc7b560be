import { mask } from '../text/mask.ts';
import { printable } from '../text/printable.ts';
import { causeOf } from '../text/user-error.ts';
import type { Delivery, Events, Reply } from '../vendors/host.ts';
import { json } from '../vendors/payload.ts';
import { HOSTS, type HostName } from '../vendors/registry.ts';
import { leaveSession } from './calling-agent.ts';
import type { Checkout } from './checkout.ts';
import { Seen } from './flow/seen.ts';
import { recordAnswers } from './handlers/answers.ts';
import { doors } from './handlers/doors.ts';
import type { Context, Handler } from './handlers/handler.ts';
import { nextLine, rearm } from './handlers/next-line.ts';
import { orientation } from './handlers/orientation.ts';
import { prCreated, prStandard } from './handlers/pull-requests.ts';
import { questionClasses } from './handlers/questions.ts';
import { reminder } from './handlers/reminder.ts';
import { openState, pushState } from './handlers/state.ts';
import { backgroundStarted, subagentStarted, subagentStopped } from './handlers/tasks.ts';
import { traceDelivery } from './handlers/trace.ts';
import { attestVerdict, lintVerdict } from './handlers/verdicts.ts';
import { findCheckout, type Project, projectAt } from './project.ts';
import { Session } from './state/session.ts';
import { attempt, fingerprint } from './state/store.ts';
import { Trace } from './state/trace.ts';

/** In order. A refusal ends the event. */
const HANDLERS: { [Kind in keyof Events]: Handler<Kind>[] } = {
  start: [rearm, openState, orientation],
  prompt: [nextLine],
  beforeTool: [doors, questionClasses, prStandard],
  afterTool: [backgroundStarted, recordAnswers, prCreated],
  subagentStart: [subagentStarted],
  subagentReport: [lintVerdict],
  subagentStop: [subagentStopped, attestVerdict],
  stop: [pushState, reminder],
};

export type Report = (error: unknown) => void;

function handle({ events }: Delivery, context: Context, report: Report): Reply {
  let merged: Reply = {};
  for (const event of events) {
    for (const handler of HANDLERS[event.kind] as Handler<keyof Events>[]) {
      try {
        const reply = handler(event, context);
        if (reply?.refuse) return reply;
        merged = { ...reply, ...merged };
      } catch (error) {
        // A fault of ours must not hold the agent up, nor silence the other handlers.
        report(error);
      }
    }
  }
  return merged;
}

/** Gemini CLI hands a reminder back as if a person had typed it. */
function unmaskReminders({ events }: Delivery, { project, session }: Context): void {
  for (const event of events) {
    if (event.kind !== 'prompt' || !project.config.reminder) continue;
    event.fromPerson &&= !session.notes().some((note) => note.kind === 'reminded' && note.text === event.text);
  }
}

function replyTo(delivery: Delivery, hostName: HostName, checkout: Checkout, report: Report): Reply {
  const session = new Session(checkout, delivery.session || 'unknown');
  let project: Project;
  try {
    project = projectAt(checkout);
  } catch (error) {
    const notice = `nextline is off until its config is mended. ${causeOf(error)}`;
    return attempt(() => session.once(`broken ${fingerprint(notice)}`)) ? { notice } : {};
  }
  attempt(() => leaveSession(checkout, hostName, session.id));
  const context = { project, host: HOSTS[hostName], session, seen: new Seen(checkout, session.id) };
  unmaskReminders(delivery, context);
  const reply = handle(delivery, context, report);
  try {
    if (project.config.trace) traceDelivery(delivery, reply, new Trace(checkout, hostName, session.id));
  } catch (error) {
    report(error);
  }
  return reply;
}

/** A host's JSON reply to one payload, or an empty text. `cwd` serves only for a payload that has none. */
export function respond(hostName: HostName, input: string, cwd: string, report: Report = () => {}): string {
  const host = HOSTS[hostName];
  const delivery = host.read({ cwd, ...json(input.trim()) });
  const checkout = delivery.events.length > 0 ? findCheckout(delivery.cwd ?? cwd) : undefined;
  if (!checkout) return '';
  const parts = Object.entries(replyTo(delivery, hostName, checkout, report));
  const reply = Object.fromEntries(parts.map(([kind, text]) => [kind, mask(printable(text))]));
  return parts.length > 0 ? `${JSON.stringify(host.write(delivery.name, reply))}\n` : '';
}
