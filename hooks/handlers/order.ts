import type { Events } from '../../vendors/host.ts';
import { recordAnswers, recordLateAnswers } from './answers.ts';
import type { Handler } from './handler.ts';
import { lostLine } from './lost-line.ts';
import { briefSubagent, dismissSubagent, nextLine, progress, rearm } from './next-line.ts';
import { orientation } from './orientation.ts';
import { prCreated, prStandard } from './pull-requests.ts';
import { questionClasses } from './questions.ts';
import { reminder } from './reminder.ts';
import { attestReview, lintReview } from './reviews.ts';
import { noteEdit, noteVerbCall } from './runs.ts';
import { openState, pushState } from './state.ts';
import { backgroundStarted, subagentStarted, subagentStopped } from './tasks.ts';
import { noteWrite, startTurn } from './turn.ts';
import { reportUnclear } from './unclear.ts';

/** In order, after the doors. A refusal ends the event. */
export const HANDLERS: { [Kind in keyof Events]: Handler<Kind>[] } = {
  start: [rearm, openState, orientation],
  prompt: [recordLateAnswers, nextLine, startTurn],
  beforeTool: [questionClasses, prStandard, noteVerbCall],
  skillCommand: [],
  afterTool: [backgroundStarted, noteWrite, noteEdit, recordAnswers, prCreated, progress, lostLine],
  subagentStart: [subagentStarted, briefSubagent],
  subagentReport: [lintReview],
  subagentStop: [dismissSubagent, subagentStopped, attestReview],
  unclear: [reportUnclear],
  stop: [pushState, reminder],
};
