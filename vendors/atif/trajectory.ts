import type { JsonObject } from '../../lib/files/json.ts';
import { object, objects, optional, string } from '../fields.ts';
import type { Context, Format, Reader } from '../format.ts';
import { TIMELINE_VERSION } from '../timeline.ts';
import type { Vendor } from '../vendor.ts';
import { eventsOf, type Speaker } from './step.ts';
import { actionsAmong } from './tools.ts';

const SUBAGENTS = 'subagent_trajectories';

export const atifTrajectory = (agents: Vendor[]): Format => ({
  title: 'ATIF trajectory',
  host: 'atif',
  lists: ['steps', SUBAGENTS],
  recognises: (record) =>
    string(record.schema_version).startsWith('ATIF') ||
    ('step_id' in record && 'source' in record) ||
    SUBAGENTS in record,
  open: (context) =>
    new TrajectoryReader(context, {
      actionOf: actionsAmong(agents.flatMap(({ tools }) => tools ?? [])),
      unfold: (call) => agents.map(({ unfold }) => unfold?.(call, context)).find(Boolean),
    }),
});

/** The main agent's steps come one by one. Each subagent's trajectory comes whole, and may hold others. */
class TrajectoryReader implements Reader {
  private model: string | undefined;
  private amongSubagents = false;
  private subagents = 0;

  constructor(
    private readonly context: Context,
    private readonly tools: Pick<Speaker, 'actionOf' | 'unfold'>,
  ) {}

  read(record: JsonObject, row: number): boolean {
    const { tools, model } = this;
    if ('step_id' in record) return this.play([record], row, { model, ...tools });
    if (objects(record.steps).length > 0) return this.whole(record, row);
    if ('steps' in record || SUBAGENTS in record) {
      this.amongSubagents = !('steps' in record);
      if ('steps' in record || 'agent' in record) this.header(record);
    }
    return true;
  }

  private header(trajectory: JsonObject): void {
    const { name, model_name } = object(trajectory.agent);
    this.model = optional(model_name) ?? this.model;
    // Harbor gives trajectories one placeholder id, so each file is a session of its own.
    this.context.emit({ type: 'timeline', version: TIMELINE_VERSION, host: string(name) || 'atif' });
  }

  private whole(root: JsonObject, row: number): boolean {
    if (!this.amongSubagents) this.header(root);
    let understood = true;
    const waiting = [root];
    for (let trajectory = waiting.pop(); trajectory; trajectory = waiting.pop()) {
      const isMain = trajectory === root && !this.amongSubagents;
      // An id need only be unique among the subagents of one parent.
      const agent = isMain ? undefined : `${string(trajectory.trajectory_id) || 'subagent'} ${++this.subagents}`;
      const model = optional(object(trajectory.agent).model_name);
      if (!this.play(objects(trajectory.steps), row, { agent, model, ...this.tools })) understood = false;
      for (const inner of objects(trajectory[SUBAGENTS]).reverse()) waiting.push(inner);
    }
    return understood;
  }

  private play(steps: JsonObject[], row: number, speaker: Speaker): boolean {
    const events = steps.map((step) => eventsOf(step, row, speaker));
    for (const event of events.flat()) if (event) this.context.emit(event);
    return !events.includes(undefined);
  }
}
