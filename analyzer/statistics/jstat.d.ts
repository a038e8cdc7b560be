// The library ships no types.
declare module 'jstat' {
  const jStat: {
    normal: { inv(chance: number, mean: number, deviation: number): number };
    studentt: { inv(chance: number, freedom: number): number };
    chisquare: { inv(chance: number, freedom: number): number };
  };
  export default jStat;
}
