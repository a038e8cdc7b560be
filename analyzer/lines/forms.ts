import type { Cursor } from './cursor.ts';
import { afterGoal, afterLabel, belowHeading, fromVerb, suggestion, withPurpose } from './hints.ts';
import { fieldValue } from './json.ts';
import type { List } from './list.ts';
import { afterMarker } from './marked.ts';
import { MARKER_NEEDLES, OPENING_MARKER } from './marker.ts';
import { PROSE_VERBS } from './vocabulary.ts';

export interface Form {
  name: string;
  /** In lower case. Every row that spells the form holds one of them, at the start of a word. */
  needles: string[];
  /** Matches a row without its decoration. */
  spelled: RegExp;
  /** Gives the items from which its asks are read. */
  read(cursor: Cursor, match: RegExpExecArray): List | undefined;
  /** An output of the program `reel`, and the text of the line in it. */
  example: [output: string, text: string];
  /** It says outright that it is advice, so a command that it names need not look like one. */
  outright?: true;
  /** Plain advice has the same shape, so the command must be one of a program that the call ran. */
  ownProgram?: true;
}

const pattern = (...parts: string[]) => new RegExp(parts.join(''), 'i');
const each = (words: string, ending: string) => words.split(' ').map((word) => word + ending);
const quoting = (words: string) => [...'`\'"“‘'].flatMap((quote) => each(words, ` ${quote}`));

const QUOTE = '[`\'"“‘]';
const SENTENCE = '(?:^|[.!?] +)';
/** Where an order can start: in "failed to run" and "we run" none does. */
const ORDER = String.raw`(?:^|[.!?:;,)\]] +|\(| (?:[-–—·→]|->) |  |\b(?:please|then|either|or|and|now|just|first|so|error|have you|did you|to re-?run|(?:can|could|should|must|may)(?: also)?|(?:need|have|want|sure|remember|forget|recommended) to) )`;
const RUN = '(?:re-?)?run';
/** The words of one sentence. */
const WORDS = String.raw`(?:[^.:!?]|\.(?=\w))`;
const FLAG = `${QUOTE}?--?[a-z]`;
/** "Install it", "Get started" or "Trust the files", where "Build failed" is no order. */
const IMPERATIVE = String.raw`(?:${[...PROSE_VERBS].join('|')}|trust|poll|authenticate|reinstall)(?: (?:it|them|one|this|started|in|again|(?:the|an?|your) \S+(?: \S+)?))?`;
/** What a command is offered for, in a sentence that has no "run". */
const GOALS = [
  ...'fix resolve add install update upgrade continue resume retry undo start enable apply create'.split(' '),
  'get started',
];

/** The first is the marker, and the rest are hints. Of those that fit a row, the earliest that finds an ask reads it. */
export const FORMS = [
  {
    name: 'marker',
    needles: MARKER_NEEDLES,
    spelled: OPENING_MARKER,
    read: afterMarker,
    example: ['next: reel strip --cuts', 'reel strip --cuts'],
  },
  {
    name: 'field',
    needles: ['"next', '"hint', '"suggest', '"recommend', '"remed'],
    spelled:
      /(?:^|[{,] ?)"(?:next(?:[_-]?(?:step|action|command)s?)?|hints?|(?:suggestion|(?:suggested|recommended)[_-]?(?:action|command))s?|remed(?:y|iation))": ?(?=["[{])/i,
    read: fieldValue,
    example: ['{"ok": true, "suggestions": ["reel ship demo"]}', 'reel ship demo'],
  },
  {
    name: 'heading',
    needles: ['next step', 'next action', "what's next", 'what’s next', 'what next', 'next up'],
    spelled:
      /^(?:[-=+]+ )?(?:[a-z ]{1,40}[.!] )?(?:here are (?:your|the|some) )?(?:[a-z]+ ){0,2}(?:next (?:steps?|actions?|up)|what(?:['’]s)? next)(?: \(?[a-z]+\)?| (?:to|for) [^.:]{1,60}(?=:))?[*_:?]{0,4}(?: [-=+]+)?$/i,
    read: belowHeading,
    example: ['╭─ Suggested next steps ─╮\n│ 1. Run reel dev        │\n╰────────────────────────╯', 'Run reel dev'],
    outright: true,
  },
  {
    name: 'label',
    needles: [...each('hint fix tip try', ':'), ...each('hint fix tip try', '**'), 'help['],
    spelled: /(?:^|[.!?] +)(hint|fix|tip|try|help\[\d{1,3}\])\**:\**(?: +|$)/i,
    read: afterLabel,
    example: ['hint: run "reel sync"', 'run "reel sync"'],
    outright: true,
  },
  {
    name: 'purpose',
    needles: [...each('run try use', ':'), ...quoting('run try use')],
    spelled: /(?:^|[.!?] +)(to (?:[^.:]|\.(?=\w)){1,120}?,? (?:please )?(?:run|try|use)(?::(?: +|$)| (?=[`'"])))/i,
    read: withPurpose,
    example: ['To mend it, run:\n  reel sync --all', 'To mend it, run: reel sync --all'],
    outright: true,
  },
  {
    name: 'run',
    needles: quoting('run rerun try running'),
    spelled: pattern(String.raw`(?:^|[.!?:;] +|\(| [-–—] )`, `((?:please )?(?:${RUN}|try(?: running)?) ${QUOTE})`),
    read: fromVerb,
    example: ["The index is stale. Run 'reel sync' to update it.", "Run 'reel sync' to update it."],
    outright: true,
  },
  {
    name: 'remedy',
    needles: each('help hints tips suggestion suggestions commands solution remedy action recommendation', ':'),
    spelled:
      /^(?:= )?(help|hints|tips|suggestions?|suggested commands|solution|remedy|(?:suggested |recommended )?action|recommendation):(?: +|$)/i,
    read: afterLabel,
    example: ['Suggestion: reel sync --all', 'reel sync --all'],
  },
  {
    name: 'step',
    needles: [...MARKER_NEEDLES, 'next action', 'next command', 'next →', 'next ->'],
    spelled: /(?:^|[.!?] +)((?:suggested |recommended )?next(?: (?:step|action|command)s?)?)\**(?::\**| →| ->) +/i,
    read: afterLabel,
    example: ['Saved. Next action: reel sync --all', 'reel sync --all'],
  },
  {
    name: 'colon',
    needles: [
      ...each('run try use execute running using with via command commands following', ':'),
      ...['the following', 'this command', 'these commands'].map((words) => `run ${words}`),
    ],
    spelled: pattern(
      // A row that opens with `run:` in lower case is YAML, which `withPurpose` leaves out.
      `${SENTENCE}((?:${WORDS}{0,120}?${ORDER})?(?:${RUN}|try|use|execute)(?: (?:this|these|the following)(?: commands?)?(?: (?:to|for|in) ${WORDS}{1,80})?)?:(?: +|$)`,
      `|${WORDS}{3,120} (?:by running|using|with|via):(?: +|$))`,
    ),
    read: withPurpose,
    example: ['For one film, try: reel show --film=<id>', 'For one film, try: reel show --film=<id>'],
  },
  {
    name: 'goal',
    needles: GOALS.map((goal) => `to ${goal}`),
    spelled: pattern(String.raw`(?:^|[.!?;] +)(to (?:${GOALS.join('|')})\b${WORDS}{0,60}:(?: +|$))`),
    read: afterGoal,
    example: ['no index; to create it:\n\treel sync', 'to create it: reel sync'],
  },
  {
    name: 'order',
    needles: [...quoting('run rerun use try execute call invoke see'), 'type `'],
    spelled: pattern(ORDER, `((?:${RUN}|use|try|execute|call|invoke|see|type(?= \`)) ${QUOTE})`),
    read: fromVerb,
    example: ['list has no --find. Use `reel search` instead.', 'Use `reel search` instead.'],
  },
  {
    name: 'did-you-mean',
    needles: [
      'did you mean',
      'you meant',
      'most similar command',
      'similar subcommand',
      'similar argument',
      'similar name',
    ],
    spelled:
      /(did you mean|(?:perhaps|maybe) you meant|the most similar commands?|a (?:similar (?:subcommand|argument)|command with a similar name) exists)/i,
    read: suggestion,
    example: ['Unknown verb.\nDid you mean "reel strip"?', 'Did you mean "reel strip"?'],
  },
  {
    name: 'flag',
    needles: [
      ...each('use using pass passing add adding try specify provide supply set with the in', ' -'),
      ...each('use using pass passing add adding try specify provide with the', ' `-'),
      ...each('use pass add with the', ' "-'),
      ...each('use pass add with the', " '-"),
    ],
    spelled: pattern(
      `${ORDER}((?:(?:try |consider )?(?:use|using|pass(?:ing)?|add(?:ing)?)|try|specify|provide|supply|set) (?:the )?${FLAG}`,
      String.raw`|(?:${RUN}|retry|try|specify|use)(?: \S+){0,4} (?:with|using) (?:the )?${FLAG})`,
      `|((?:(?:fixable|fixed) with|by passing) (?:the )?${FLAG})`,
    ),
    read: fromVerb,
    example: ['3 of 9 cuts (use --whole to see the rest)', 'use --whole to see the rest'],
  },
  {
    name: 'means',
    needles: quoting('running using with via'),
    spelled: pattern(
      `(running ${QUOTE}.{1,120}${QUOTE} (?:may|might|should|could) )`,
      String.raw`|(\b(?:you (?:can|may|must|should|need to)|please|consider|recommend\w*)\b${WORDS}{0,80}? (?:running|using|with|via) ${QUOTE})`,
      `|${SENTENCE}((?:${IMPERATIVE}|[a-z]+ (?:it|them)) (?:by running|using|with|via) ${QUOTE})`,
      `|(can be [a-z]+ed (?:by running|using|with|via) ${QUOTE})`,
    ),
    read: fromVerb,
    example: ['no cuts found: running `reel sync` may help', 'running `reel sync` may help'],
  },
  {
    name: 'name',
    needles: each('use call run invoke try', ' '),
    spelled: pattern(
      ORDER,
      String.raw`((?:use|call|run|invoke|try) (?:the )?${QUOTE}?(?:[a-z]+(?:_+[a-z]+)+\b|(?:get|list|create|update|delete|search|fetch)[a-z]{3,}\b|Skill\(|/[a-z]|[\w:-]+${QUOTE}? (?:skill|tool)\b))`,
    ),
    read: fromVerb,
    example: ['Queued. Use job_status to see progress.', 'Use job_status to see progress.'],
  },
  {
    name: 'unquoted',
    needles: each('run rerun', ' '),
    spelled: pattern(
      String.raw`(?:[.!?:;,] +|\(| [-–—] |please |have you |^(?=.* (?:to|for|first)\b)|^to ${WORDS}{1,80}? )`,
      String.raw`(${RUN} [a-z.][\w./-]* [-<\w])`,
    ),
    read: fromVerb,
    example: ['No index. Run reel sync to make one.', 'Run reel sync to make one.'],
  },
  {
    name: 'own-command',
    needles: each('run use', ' '),
    spelled: pattern(ORDER, String.raw`((?:run|use) \*{0,2}[a-z.][\w./-]* [-<\w])`),
    read: fromVerb,
    example: ['No index. Use reel sync instead.', 'Use reel sync instead.'],
    ownProgram: true,
  },
] as const satisfies Form[];

export type FormName = (typeof FORMS)[number]['name'];
