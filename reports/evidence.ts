/** Whether one of these report files shows the rows around each showing, which the analysis must then keep. */
export const wantsEvidence = (files: string[] = []): boolean => files.some((file) => /\.html?$/i.test(file));
