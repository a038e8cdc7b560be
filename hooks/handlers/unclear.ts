import { UserError } from '../../lib/text/user-error.ts';
import type { Handler } from './handler.ts';

/** Another product may run these hooks too. To do nothing for it in silence would leave the person trusting open doors. */
export const reportUnclear: Handler<'unclear'> = ({ what, isCommand }, { project }) => {
  if (isCommand && !project.config.doors) return undefined;
  const effect = isCommand ? 'the doors did not judge it' : 'no line was given and no door held';
  throw new UserError(
    `It does not understand ${what}, so ${effect}. Update nextline, or report which agent sent this.`,
  );
};
