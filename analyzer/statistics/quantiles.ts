import jStat from 'jstat';

/** The value that a standard normal variable exceeds with this chance. */
export const normalAbove = (chance: number): number => jStat.normal.inv(1 - chance, 0, 1);

export const studentAbove = (chance: number, freedom: number): number => jStat.studentt.inv(1 - chance, freedom);

export const chiSquaredAbove = (chance: number, freedom: number): number => jStat.chisquare.inv(1 - chance, freedom);
