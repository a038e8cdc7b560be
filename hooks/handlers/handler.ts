import type { Adapter, Events, Reply } from '../../vendors/host.ts';
import type { Seen } from '../flow/seen.ts';
import type { Project } from '../project.ts';
import type { Session } from '../state/session.ts';

export interface Context {
  project: Project;
  host: Adapter;
  session: Session;
  seen: Seen;
}

/** Returns nothing to stay quiet, as it does while its key is absent from the config. */
export type Handler<Kind extends keyof Events> = (event: Events[Kind], context: Context) => Reply | undefined;
