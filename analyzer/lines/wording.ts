// What a sentence of advice says about itself.

const ADVICE = '(?:message|advice|warning|hint|notice|notification|tip|reminder|banner|check)s?';
const SILENCER = new RegExp(
  String.raw`\b(?:disable|silence|suppress|hide|dismiss|mute|turn off|stop (?:seeing|showing)) (?:this|these|such) (?:\w+ )?${ADVICE}\b|\bturn (?:this|these) ${ADVICE} off\b`,
  'i',
);
const SENTENCE_END = /(?<=[.!?;]) +(?=[A-Za-z])|(?<=['"`]) (?=[A-Z][a-z]+ (?:this|these) )/;

const CONDITION = String.raw`(?:if|unless|in case|should you|optional(?:ly)?|(?:when|where|as) (?:needed|necessary|appropriate))\b`;
const OPENS_WITH_CONDITION = new RegExp(String.raw`^\W*(?:only )?${CONDITION}`, 'i');
const HOLDS_CONDITION = new RegExp(String.raw`(?<![\w-])${CONDITION}`, 'i');
/** What the agent is to pass on, and not to do. */
export const FOR_PERSON = /\b(?:recommend|tell|ask|advise|remind|suggest|inform)(?: to| that)? the user\b/i;

/** Beside a condition, the ways in which a hint leaves it to the agent whether to act. */
export const OFFERS = [
  {
    name: 'for one case',
    pattern: /(?:^\W*|: )for [^,]{1,80}, |\bonly (?:when|for|to)\b|\bwhen(?:ever)? (?:you|the user)\b/i,
    example: 'For one film, use `reel show`',
  },
  {
    name: 'a way out',
    pattern: /\bto (?:opt[- ]out|disable|turn (?:\w+ )?off|skip|bypass|suppress|ignore)\b|\bnot recommended\b/i,
    example: 'To skip this check, run `reel ship --force`',
  },
  {
    name: 'for the person',
    pattern: FOR_PERSON,
    example: 'Tell the user to run `reel upgrade`',
  },
  {
    name: 'more information',
    pattern:
      /\b(?:for (?:more|further|additional) (?:info|details|help|options)|for (?:help|details|usage)\b|to (?:learn|read) more)|^see /i,
    example: 'Run `reel help` for more information',
  },
];

/** An item without the sentences that say how to silence it. */
export const withoutSilencer = (item: string): string =>
  SILENCER.test(item)
    ? item
        .split(SENTENCE_END)
        .filter((sentence) => !SILENCER.test(sentence))
        .join(' ')
    : item;

export const firstSentence = (text: string): string => text.split(SENTENCE_END, 1)[0] ?? '';

/** The sentence that is under way at the end of `text`. */
export const openSentence = (text: string): string => `${text}x`.split(SENTENCE_END).at(-1)?.slice(0, -1) ?? '';

/**
 * Whether advice holds only in some case, or merely points to more information. A marker announces a step, so there
 * only a condition that comes first counts.
 */
export function isConditional(item: string, hint: boolean): boolean {
  const first = firstSentence(item);
  if (!hint) return OPENS_WITH_CONDITION.test(first);
  return HOLDS_CONDITION.test(first) || OFFERS.some(({ pattern }) => pattern.test(first));
}
