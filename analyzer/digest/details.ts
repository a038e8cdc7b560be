import type { TimelineEvent } from '../../vendors/timeline.ts';

/** What the audit needs of one timeline, beyond its steps. It is plain data with its credentials masked. */
export interface Details {
  /** The indexes of the steps whose output the host shortened. */
  cut: number[];
}

/** Takes one agent's events as they stream by. */
export class DetailRecorder {
  private readonly details: Details = { cut: [] };

  /** `step` is the index of the step that a call or a prompt became, or that a result answers. */
  add(event: TimelineEvent, step: number | undefined): void {
    if (event.type === 'result' && event.cut && step !== undefined) this.details.cut.push(step);
  }

  finish(): Details {
    return this.details;
  }
}
