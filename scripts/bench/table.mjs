export const time = (seconds) => (seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(1)} s`);
export const row = (work, figure, target = '', met = true) =>
  console.log(`| ${work} | ${figure} | ${target}${met ? '' : ', missed'} |`);
export const ratioRow = (work, own, base, limit, against) =>
  row(
    work,
    `${time(own)}, ${(own / base).toFixed(2)} times ${against} (${time(base)})`,
    limit && `at most ${limit}`,
    !limit || own / base <= limit,
  );
