export type { TimelineEvent, TimelineHeader } from './analyzer/timeline.ts';
export { UserError } from './text/user-error.ts';
