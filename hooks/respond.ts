import { dirname } from 'node:path';
import { findConfig } from '../config/find.ts';
import { isObject, parseJson } from '../lib/files/json.ts';
import { mask } from '../lib/text/mask.ts';
import { printable } from '../lib/text/printable.ts';
import { causeOf, UserError } from '../lib/text/user-error.ts';
import type { Adapter, Delivery, Events, Payload, Reply, ToolCall } from '../vendors/host.ts';
import { HOSTS, type HostName } from '../vendors/registry.ts';
import { leaveSession } from './calling-agent.ts';
import { type Checkout, checkoutAt } from './checkout.ts';
import { Seen } from './flow/seen.ts';
import { guardsOf, type Open } from './guards.ts';
import { doors } from './handlers/doors.ts';
import type { Context, Handler } from './handlers/handler.ts';
import { HANDLERS } from './handlers/order.ts';
import { traceDelivery } from './handlers/trace.ts';
import { type Project, projectAt, usedBareProject } from './project.ts';
import { Session } from './state/session.ts';
import { attempt, fingerprint } from './state/store.ts';
import { Trace } from './state/trace.ts';

export type Report = (error: unknown) => void;

const joined = (...texts: (string | undefined)[]) => texts.filter(Boolean).join('\n');

/** The handling of one payload. */
class Response {
  private reply: Reply = {};
  private readonly notices = new Set<string>();
  private readonly projects = new Map<string, Project | undefined>();
  private readonly session: string;

  constructor(
    private readonly delivery: Delivery,
    private readonly hostName: string,
    private readonly host: Adapter,
    private readonly report: Report,
  ) {
    this.session = delivery.session || 'unknown';
  }

  /** `home` is the folder in which the session started. */
  give(cwd: string, home: string): Reply {
    const [first] = this.delivery.events;
    if (first?.kind === 'beforeTool' || first?.kind === 'skillCommand') this.guard(first.call, [cwd, home]);
    // A call that runs outside every project still belongs to its session's.
    const file = findConfig(cwd) ?? (first && 'call' in first ? findConfig(home) : undefined);
    const project = file ? this.open(dirname(file), file) : usedBareProject(cwd);
    if (project) this.handle(project);
    return { ...this.reply, notice: mask(joined(this.reply.notice, ...this.notices)) };
  }

  private guard(call: ToolCall, folders: string[]): void {
    for (const project of guardsOf(call, folders, this.open))
      this.hear(project, () => doors({ call }, this.contextOf(project)));
  }

  private handle(project: Project): void {
    const { delivery, hostName, session } = this;
    const context = this.contextOf(project);
    if (this.host.shell.session.length === 0) attempt(() => leaveSession(project, hostName, session));
    for (const event of delivery.events) {
      // Some hosts hand a reminder back as if a person had typed it.
      if (event.kind === 'prompt' && project.config.reminder)
        event.fromPerson &&= !context.session
          .notes()
          .some((note) => note.kind === 'reminded' && note.text === event.text);
      for (const handler of HANDLERS[event.kind] as Handler<keyof Events>[])
        this.hear(project, () => handler(event, context));
    }
    if (project.config.trace)
      this.carefully(project, () => traceDelivery(delivery, this.reply, new Trace(project, hostName, session)));
  }

  private contextOf(project: Project): Context {
    const { host, session } = this;
    return { project, host, session: new Session(project, session), seen: new Seen(project, session) };
  }

  private hear(project: Project, handler: () => Reply | undefined): void {
    if (this.reply.refuse) return;
    const said = this.carefully(project, handler);
    if (said?.refuse) this.reply = said;
    else if (said)
      this.reply = { ...said, ...this.reply, context: joined(this.reply.context, said.context) || undefined };
  }

  /** A fault must not hold the agent up, nor silence the other handlers, nor go unmentioned. */
  private carefully<Result>(checkout: Checkout, work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof UserError)) this.report(error);
      const kind = error instanceof UserError ? 'could not do all its work' : 'met a fault in its own code';
      this.mention(checkout, `nextline ${kind}. ${causeOf(error)}`);
      return undefined;
    }
  }

  private readonly open: Open = (root, file) => {
    if (this.projects.has(root)) return this.projects.get(root);
    const checkout = checkoutAt(root);
    this.projects.set(root, undefined);
    try {
      this.projects.set(root, projectAt(checkout, file));
    } catch (error) {
      this.mention(checkout, `nextline is off, doors and all, until its config is mended. ${causeOf(error)}`);
    }
    return this.projects.get(root);
  };

  /** Tells the person once in a session. Where that cannot be remembered, it is every time but at tool calls. */
  private mention(checkout: Checkout, notice: string): void {
    const session = this.delivery.session ? new Session(checkout, this.session) : undefined;
    const isFirst = attempt(() => session?.once(`broken ${fingerprint(notice)}`) ?? true);
    if (isFirst ?? !this.delivery.events.some((event) => 'call' in event)) this.notices.add(notice);
  }
}

/** PowerShell may pass a program's output through the console's code page, which keeps only ASCII as it is. */
const inAscii = (reply: Payload) =>
  JSON.stringify(reply).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Who sent a payload: the host whose settings hold the hook, or a guest that runs its hooks too. */
function senderOf(hostName: HostName, payload: Payload): { name: string; host: Adapter; payload: Payload } {
  for (const guest of HOSTS[hostName].guests ?? []) {
    const claimed = guest.claim(payload);
    if (claimed) return { name: guest.name, host: guest, payload: claimed };
  }
  return { name: hostName, host: HOSTS[hostName], payload };
}

/** A host's JSON reply to one payload, or an empty text. `cwd` is the hook's own, and the payload's comes first. */
export function respond(hostName: HostName, input: string, cwd: string, report: Report = () => {}): string {
  const given = parseJson(input.trim());
  if (!isObject(given)) return '';
  const { name, host, payload } = senderOf(hostName, given);
  const delivery = host.read({ ...payload, cwd: payload.cwd || cwd });
  if (delivery.events.length === 0) return '';
  const home = process.env[host.startVariable ?? ''] || cwd;
  const reply = new Response(delivery, name, host, report).give(delivery.cwd ?? cwd, home);
  const parts = Object.entries(reply).flatMap(([kind, text]) => (text ? [[kind, printable(text)]] : []));
  return parts.length > 0 ? `${inAscii(host.write(delivery.name, Object.fromEntries(parts)))}\n` : '';
}
