import type { PullRequestCheck } from '../../config/hooks.ts';
import { settingsOf } from '../../config/settings.ts';
import { plural } from '../../lib/text/printable.ts';
import { globMatcher } from '../flow/globs.ts';
import type { Project } from '../project.ts';
import { ofKind, type Records } from '../state/records.ts';
import { reviewAt } from './attest.ts';
import type { Gap } from './gap.ts';
import type { PullRequest } from './github.ts';
import { shortfalls, templateOf } from './standard.ts';

const CODE = ['**/*.{js,jsx,mjs,cjs,ts,tsx,mts,py,go,rs,rb,java,kt,swift,c,cc,cpp,h,cs,php,ex,scala,vue,svelte}'];
const TESTS = ['**/{test,tests,spec,__tests__,e2e}/**', '**/*{.,_}{test,spec}.*', '**/test_*', '**/*{Test,Tests}.*'];

export const pullRequestSettings = ({ config }: Project) => settingsOf(settingsOf(config.board)?.pullRequests);

const some = (names: string[]) =>
  `${names.slice(0, 3).join(', ')}${names.length > 3 ? ` and ${names.length - 3} more` : ''}`;

function untested(project: Project, files: string[]): string[] {
  const { code = CODE, tests = TESTS } = pullRequestSettings(project) ?? {};
  const [isCode, isTest] = [globMatcher(code), globMatcher(tests)];
  return files.some((file) => isTest(file)) ? [] : files.filter((file) => isCode(file));
}

function reviewGap(project: Project, records: Records, { number, commit, review }: PullRequest, needed: boolean) {
  const at = commit.slice(0, 7);
  const ruling = ofKind(records, 'ruling').findLast((each) => each.pr === number && each.commit === commit);
  if (ruling?.approved) return undefined;
  if (ruling?.approved === false) return `the owner did not approve ${at}, and said: ${ruling.answer}`;
  if (ruling) return `of ${at} the owner said: ${ruling.answer}. Do what that asks, then ask again`;
  if (review === 'changes') return `a reviewer asked for changes. Read them with \`gh pr view ${number} --comments\``;
  const result = reviewAt(project.root, records, commit);
  if (result === 'fail') return `the review of ${at} failed. Fix its findings and have it reviewed again`;
  if (!needed || review === 'approved' || result === 'pass') return undefined;
  return `${result === 'void' ? `an edit voided the pass of ${at}` : `nobody has reviewed ${at}`}. Get a review`;
}

export function pullRequestGaps(project: Project, records: Records, pr: PullRequest): Gap[] {
  const settings = pullRequestSettings(project);
  // A project that has not put pull requests on its board has asked for neither tests nor reviews.
  const checks: PullRequestCheck[] = settings
    ? (settings.checks ?? ['tests', 'ci', 'threads', 'review'])
    : ['ci', 'threads'];
  const { number, commit, failing, running, openThreads } = pr;
  const code = checks.includes('tests') ? untested(project, pr.files) : [];
  const lacking = project.config.prStandard ? shortfalls(pr.body, templateOf(project), undefined) : [];
  const texts = {
    ci: checks.includes('ci') && failing.length > 0 && `CI fails: ${some(failing)}. See \`gh pr checks ${number}\``,
    conflict: pr.conflicts && 'it conflicts with its base. Merge the base into it, resolve the conflicts and push',
    tests: code.length > 0 && `${some(code)} changed, and no test did. Add one`,
    threads:
      checks.includes('threads') &&
      openThreads > 0 &&
      `${plural(openThreads, 'review thread')} open. Answer and resolve`,
    body: lacking.length > 0 && `it lacks ${some(lacking)}. Use \`gh pr edit ${number} --body-file <file>\``,
    review: reviewGap(project, records, pr, checks.includes('review')),
  };
  const item = `#${number}`;
  const gaps = Object.entries(texts).flatMap(([check, text]): Gap[] =>
    text ? [{ item, check, text, commit, state: 'actionable' }] : [],
  );
  if (checks.includes('ci') && running.length > 0)
    gaps.push({
      item,
      check: 'ci-running',
      text: `CI is running: ${some(running)}`,
      commit,
      state: 'waiting',
      waitsOn: 'ci',
    });
  return gaps;
}
