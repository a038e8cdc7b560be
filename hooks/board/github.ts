// The only file that knows gh's flags and replies.
import { runProgram } from '../../lib/process/process.ts';

export interface PullRequest {
  number: number;
  title: string;
  body: string;
  branch: string;
  commit: string;
  files: string[];
  failing: string[];
  running: string[];
  review: 'approved' | 'changes' | 'none';
  openThreads: number;
  conflicts: boolean;
}

export type Link = Pick<PullRequest, 'number' | 'title' | 'body' | 'branch'>;

/** A check run has a name, a status and a conclusion; a commit status has a context and a state. */
interface GhCheck {
  name?: string;
  workflowName?: string;
  status?: string;
  conclusion?: string;
  startedAt?: string;
  detailsUrl?: string;
  context?: string;
  state?: string;
}

interface GhPullRequest {
  id: string;
  number: number;
  url: string;
  title: string;
  body: string;
  headRefName: string;
  headRefOid: string;
  files: { path: string }[] | null;
  statusCheckRollup: GhCheck[] | null;
  reviewDecision: string;
  mergeable: string;
  latestReviews: { state: string }[] | null;
}

const LINK_FIELDS = 'number,title,body,headRefName';
const FIELDS = `${LINK_FIELDS},id,url,headRefOid,files,statusCheckRollup,reviewDecision,latestReviews,mergeable`;
const LIMIT = '50';

/** What `gh pr` has no field for: review threads, and the event that started each check. */
const MORE = `reviewThreads(last: 100) { nodes { isResolved } } commits(last: 1) { nodes { commit { statusCheckRollup {
  contexts(last: 100) { nodes { ... on CheckRun { name startedAt detailsUrl checkSuite { workflowRun { event } } } } } } } } }`;

interface GhRun extends GhCheck {
  checkSuite?: { workflowRun?: { event: string } | null };
}

interface GhMore {
  reviewThreads: { nodes: { isResolved: boolean }[] };
  commits?: { nodes: { commit: { statusCheckRollup: { contexts: { nodes: GhRun[] } } | null } }[] };
}

const linkOf = ({ number, title, body, headRefName }: GhPullRequest): Link => ({
  number,
  title,
  body,
  branch: headRefName,
});

function checksOf(rollup: GhCheck[], more: GhMore | undefined): Pick<PullRequest, 'failing' | 'running'> {
  const runs = more?.commits?.nodes[0]?.commit.statusCheckRollup?.contexts.nodes ?? [];
  // A `push` run does not replace the `pull_request` run of the same name. With no event known, each run stands.
  const eventOf = ({ name, detailsUrl, startedAt }: GhCheck) =>
    runs.find((run) => run.name === name && (detailsUrl ? run.detailsUrl === detailsUrl : run.startedAt === startedAt))
      ?.checkSuite?.workflowRun?.event ?? /\/actions\/runs\/\d+/.exec(detailsUrl ?? '')?.[0];
  const latest = new Map<string, GhCheck>();
  // A check that was run again is listed once for each run. One that is still queued has no start, or year 1.
  const started = ({ startedAt = '' }: GhCheck) => (startedAt > '1970' ? startedAt : '9999');
  for (const check of rollup.toSorted((a, b) => started(a).localeCompare(started(b))))
    latest.set(`${check.workflowName}/${check.name ?? check.context}/${eventOf(check)}`, check);
  const having = (pattern: RegExp) =>
    [...latest.values()]
      .filter(({ state, status, conclusion }) =>
        pattern.test(state || (status === 'COMPLETED' ? (conclusion ?? '') : 'PENDING')),
      )
      .map(({ name, context }) => name ?? context ?? '');
  return {
    failing: having(/^(?:FAILURE|ERROR|TIMED_OUT|CANCELLED|ACTION_REQUIRED|STARTUP_FAILURE|STALE)$/),
    running: having(/^(?:PENDING|EXPECTED)$/),
  };
}

/** `reviewDecision` is empty unless the branch requires reviews. */
function reviewOf({ reviewDecision, latestReviews }: GhPullRequest): PullRequest['review'] {
  const states = reviewDecision ? [reviewDecision] : (latestReviews ?? []).map(({ state }) => state);
  if (states.includes('CHANGES_REQUESTED')) return 'changes';
  return states.includes('APPROVED') ? 'approved' : 'none';
}

/** Each method throws if gh is absent, fails, or runs past the deadline. */
export class GitHub {
  constructor(
    private readonly cwd: string,
    private readonly deadline: number,
  ) {}

  open(author: string): PullRequest[] {
    return this.complete(this.list('open', author, FIELDS));
  }

  merged(author: string): Link[] {
    return this.list('merged', author, LINK_FIELDS).map(linkOf);
  }

  /** By number, URL or branch. Without one, the current branch's. */
  view(selector: string | undefined, repository?: string): PullRequest {
    const args = [
      'pr',
      'view',
      '--json',
      FIELDS,
      ...(repository ? ['--repo', repository] : []),
      ...(selector ? ['--', selector] : []),
    ];
    return this.complete([this.gh<GhPullRequest>(args)])[0] as PullRequest;
  }

  private list(state: string, author: string, fields: string): GhPullRequest[] {
    const whose = author === 'any' ? [] : ['--author', author];
    return this.gh(['pr', 'list', '--state', state, ...whose, '--limit', LIMIT, '--json', fields]);
  }

  private complete(found: GhPullRequest[]): PullRequest[] {
    if (!found[0]) return [];
    const ids = JSON.stringify(found.map(({ id }) => id));
    const query = `query { nodes(ids: ${ids}) { ... on PullRequest { ${MORE} } } }`;
    const { nodes } = this.gh<{ data: { nodes: GhMore[] } }>([
      'api',
      'graphql',
      '--hostname',
      new URL(found[0].url).hostname,
      '-f',
      `query=${query}`,
    ]).data;
    return found.map((each, index) => ({
      ...linkOf(each),
      commit: each.headRefOid,
      files: (each.files ?? []).map(({ path }) => path),
      ...checksOf(each.statusCheckRollup ?? [], nodes[index]),
      conflicts: each.mergeable === 'CONFLICTING',
      review: reviewOf(each),
      openThreads: nodes[index]?.reviewThreads.nodes.filter(({ isResolved }) => !isResolved).length ?? 0,
    }));
  }

  private gh<Reply>(args: string[]): Reply {
    const env = {
      GH_PROMPT_DISABLED: '1',
      GH_NO_UPDATE_NOTIFIER: '1',
      GH_FORCE_TTY: '',
      CLICOLOR_FORCE: '0',
      NO_COLOR: '1',
    };
    const { stdout, failure } = runProgram('gh', args, { cwd: this.cwd, timeout: this.deadline - Date.now(), env });
    if (failure) throw new Error(`gh ${failure}`);
    return JSON.parse(stdout);
  }
}
