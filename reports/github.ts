import { failureDetail } from '../analyzer/gate/check.ts';
import type { Reporter } from './reporter.ts';

const data = (text: string) => text.replace(/[%\r\n]/g, encodeURIComponent);
const property = (text: string) => data(text).replace(/[:,]/g, encodeURIComponent);

/** Workflow commands that GitHub Actions shows as annotations, one for each failure. */
export const githubAnnotations: Reporter = (_, { checked } = {}) =>
  (checked?.gate.outcomes ?? [])
    .filter(({ status }) => status === 'failed')
    .map((outcome) => {
      const { rule, place } = outcome;
      const text = failureDetail(outcome, checked?.accept);
      return `::error file=${property(place.file)},line=${place.row},title=${property(`nextline: ${rule}`)}::${data(text)}\n`;
    })
    .join('');
