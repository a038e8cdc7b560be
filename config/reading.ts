import type { Config } from './schema.ts';

type Keys = NonNullable<Config['analyze']>;

/** How lines are found and read. What is given wins over the config, and lists add up. */
export const readingOf = (given: Omit<Keys, 'marker'> & { markers?: string[] }, { analyze = {} }: Config) => ({
  markers: [given.markers ?? [], analyze.marker ?? []].flat(),
  hints: given.hints ?? analyze.hints,
  window: given.window ?? analyze.window,
  expect: [...(given.expect ?? []), ...(analyze.expect ?? [])],
});
