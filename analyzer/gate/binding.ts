import type { Line } from '../analysis.ts';

/** Whether a line counts in a gate or a comparison. Boilerplate is another's to fix, and conditional advice is optional. */
export const isBinding = ({ boilerplate, conditional }: Partial<Pick<Line, 'boilerplate' | 'conditional'>>): boolean =>
  !boilerplate && !conditional;
