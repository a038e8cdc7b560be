// What the pages share that may compare two sides.
import type { AnalysisSide } from '../data.ts';
import { sideTitle } from '../summary.ts';
import type { View } from './address.ts';
import { type Choice, controls, picker } from './controls.ts';
import { type Child, el, tag } from './dom.ts';
import type { Evidence } from './drawer.ts';
import { within } from './time.ts';

type Named = Pick<AnalysisSide, 'name' | 'label'>;

/** The after side, unless the other is named. */
export const sideNamed = <T extends Pick<Named, 'name'>>(sides: T[], name: string): T =>
  (sides.find((side) => side.name === name) ?? sides.at(-1)) as T;

/** Divides what is about both sides from the report of one. */
export const sidePicker = (sides: Named[]): Child =>
  sides.length > 1 && [
    el('hr'),
    controls(
      picker(
        'Look closer at',
        'side',
        sides.map((side): Choice => [side.name, sideTitle(side)]),
        'after',
      ),
    ),
  ];

/** The evidence of the side that the address names, with a way to the other side where that has some too. */
export function sidedEvidence<T extends Named>(
  sides: T[],
  { from, when }: View,
  evidenceIn: (side: T) => Evidence | undefined,
): Evidence | undefined {
  const side = sideNamed(sides, from);
  const evidence = evidenceIn(side);
  if (!evidence || sides.length === 1) return evidence;
  const isOnBoth = sides.every((each) => within(when, evidenceIn(each)?.entries ?? []).length > 0);
  const choices = sides.map(({ name }): Choice => [name, name]);
  const more = isOnBoth && picker('Side', 'from', choices, 'after');
  return { ...evidence, title: [tag(sideTitle(side)), evidence.title], more };
}
