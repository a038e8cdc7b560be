import { oneLine } from '../../lib/text/printable.ts';
import type { Project } from '../project.ts';
import { type StageStatus, stagesOf, stepOf } from './step.ts';
import { allSubjects, REPOSITORY, subjectsInProgress } from './subjects.ts';

export interface SubjectStatus {
  subject: string | null;
  inProgress: boolean;
  stages: StageStatus[];
}

/** Every subject's stages, those in progress first. */
export function statusOf(project: Project, only?: string): SubjectStatus[] {
  const active = subjectsInProgress(project);
  const names = only === undefined ? [...new Set([...active, ...allSubjects(project)])] : [only];
  return names.map((name) => ({
    subject: name === REPOSITORY ? null : name,
    inProgress: active.includes(name),
    stages: stagesOf(project, name),
  }));
}

function subjectText({ subject, inProgress, stages }: SubjectStatus): string {
  const width = Math.max(...stages.map(({ stage }) => stage.length));
  const current = stages.find(({ state }) => state !== 'done');
  const rows = stages.map((status) => {
    const { stage, state, why } = status;
    if (state === 'done') return `  done     ${oneLine(stage)}`;
    const label = status !== current ? 'later' : state === 'next' ? 'now' : 'waiting';
    return `  ${label.padEnd(7)}  ${oneLine(stage).padEnd(width)}  ${why}`;
  });
  return [
    subject === null ? 'This repository' : `${oneLine(subject)}${inProgress ? ' (in progress)' : ''}`,
    ...rows,
  ].join('\n');
}

export function statusText(project: Project, subjects: SubjectStatus[]): string {
  const empty = subjects.every(({ stages }) => stages.length === 0);
  const [first] = subjects.filter(({ inProgress }) => inProgress || subjects.length === 1);
  return empty ? stepOf(project, first && (first.subject ?? REPOSITORY)).text : subjects.map(subjectText).join('\n\n');
}
