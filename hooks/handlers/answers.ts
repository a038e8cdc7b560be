import { shellWord } from '../../lib/shell/quote.ts';
import { mask } from '../../lib/text/mask.ts';
import { causeOf } from '../../lib/text/user-error.ts';
import type { Question, Reply } from '../../vendors/host.ts';
import { commitOf, readBoard } from '../board/board.ts';
import { deadlineOf } from '../board/cached.ts';
import { gapId, mentions } from '../board/gap.ts';
import { GitHub } from '../board/github.ts';
import { readItems } from '../board/items.ts';
import { stepText } from '../flow/step.ts';
import type { Project } from '../project.ts';
import { type Answer, addRecord } from '../state/records.ts';
import { capped } from '../state/trace.ts';
import { startAdr } from './adr.ts';
import { approvalOf } from './approval.ts';
import type { Handler } from './handler.ts';
import { classOf } from './questions.ts';

function theOne<Value>(values: Value[], what: string): Value {
  const [only] = values;
  if (only === undefined || values.length > 1) throw new Error(`the question must name exactly one ${what}`);
  return only;
}

/** If the question names a commit, the owner was asked about that one, and the answer does not carry over to another. */
function boundTo(head: string | undefined, question: string): string {
  if (!head) throw new Error('there is no commit to bind it to');
  const named = question.match(/\b(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,40}\b/g) ?? [];
  if (named.length > 0 && !named.some((commit) => head.startsWith(commit)))
    throw new Error(`it is about ${named[0]}, and the head is now ${head.slice(0, 7)}`);
  return head;
}

function unlessApproved({ approved }: Answer, consequence: string): string | undefined {
  if (approved === false) return `The owner said no, so ${consequence}.`;
  if (approved) return undefined;
  return `The answer is kept in the owner's words. It is neither a plain yes nor a no, so ${consequence}. Do what it asks, then ask again.`;
}

/** What an answer of each class leads to. A text that one returns is for the agent. */
const EFFECTS: Record<string, (project: Project, answer: Answer) => string | undefined> = {
  review(project, answer) {
    const numbers = [...answer.question.matchAll(/(?:#|\/pull\/|\bPR )(\d+)/gi)].map(([, number]) => Number(number));
    const pr = theOne([...new Set(numbers)], 'pull request, as #12');
    const { commit } = new GitHub(project.root, deadlineOf(project)).view(String(pr));
    addRecord(project, { kind: 'ruling', pr, commit: boundTo(commit, answer.question), ...answer });
    return unlessApproved(answer, `#${pr} still needs approval`);
  },
  exception(project, answer) {
    const { gaps } = readBoard(project);
    const byId = gaps.filter((gap) => mentions(answer.question, gapId(gap)));
    const byWords = gaps.filter(
      ({ item, check }) => mentions(answer.question, item) && mentions(answer.question, check),
    );
    // `#1/ci` is also the start of `#1/ci-running`.
    const exact = byId.filter((gap) => !byId.some((other) => gapId(other).startsWith(`${gapId(gap)}-`)));
    const gap = theOne(exact.length > 0 ? exact : byWords, 'gap of the board, as #12/tests');
    const commit = boundTo(commitOf(project, gap), answer.question);
    addRecord(project, { kind: 'exception', item: gap.item, check: gap.check, commit, ...answer });
    return unlessApproved(answer, `${gapId(gap)} stands`);
  },
  plan(project, answer) {
    const waiting = (readItems(project).data ?? []).filter(({ waitsOn }) => waitsOn.startsWith('plan'));
    if (waiting.length === 0) return undefined;
    const item = theOne(
      waiting.filter(({ id }) => mentions(answer.question, id)),
      'item that waits on its plan',
    );
    addRecord(project, { kind: 'plan', item: item.id, ...answer });
    return unlessApproved(answer, `the plan of ${item.id} still waits`);
  },
  'one-way': (project, { question, answer }) =>
    stepText(
      'the owner made a one-way decision, and its record is only begun',
      `fill in ${shellWord(startAdr(project, question, answer))} to finish it`,
    ),
};

function record(project: Project, question: Question): string | undefined {
  const { text, answer: chosen, note } = question;
  const said = [chosen, note].filter(Boolean).join('\n');
  if (!said.trim()) return undefined;
  const kind = classOf(project, question);
  const answer = {
    question: capped(text),
    answer: capped(chosen && note ? `${chosen} (note: ${note})` : said),
    approved: chosen ? approvalOf(said, text) : null,
  };
  addRecord(project, { kind: 'prompt', class: kind ?? null, ...answer });
  try {
    return kind && Object.hasOwn(EFFECTS, kind) ? EFFECTS[kind]?.(project, answer) : undefined;
  } catch (error) {
    return `The answer is recorded, but has no effect as a ${kind} answer: ${mask(causeOf(error))}.`;
  }
}

function recordAll(project: Project, questions: Question[]): Reply | undefined {
  const lines = project.config.answers ? questions.flatMap((question) => record(project, question) ?? []) : [];
  return lines.length > 0 ? { context: lines.join('\n') } : undefined;
}

export const recordAnswers: Handler<'afterTool'> = ({ call }, { project }) => recordAll(project, call.questions);

export const recordLateAnswers: Handler<'prompt'> = ({ answers = [] }, { project }) => recordAll(project, answers);
