/** In the order in which reports list them. Only judged showings count towards compliance. */
export const VERDICTS = {
  followed: { judged: true, meaning: 'the lead ask was done before any other verb of that program' },
  late: { judged: true, meaning: 'the lead ask was done, after another verb of that program' },
  partial: { judged: true, meaning: 'the named verb ran, with an argument missing or different' },
  ignored: { judged: true, meaning: 'the agent did other work' },
  moot: { judged: false, meaning: 'the agent had no chance to follow it' },
  unverifiable: { judged: false, meaning: 'the line names no command or file' },
  undelivered: { judged: false, meaning: 'it was recorded, but the model never got it' },
} as const;

export type Verdict = keyof typeof VERDICTS;

export const VERDICT_NAMES = Object.keys(VERDICTS) as Verdict[];

export const isJudged = (verdict: Verdict): boolean => VERDICTS[verdict].judged;
export const wasDone = (verdict: Verdict): boolean => verdict === 'followed' || verdict === 'late';
