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
const POINTER =
  /\b(?:for (?:more|further|additional) (?:info|details|help|options)|for (?:help|details|usage)\b|to (?:learn|read) more|to opt[- ]out)|^see /i;

/** An item without the sentences that say how to silence it. */
export const withoutSilencer = (item: string): string =>
  SILENCER.test(item)
    ? item
        .split(SENTENCE_END)
        .filter((sentence) => !SILENCER.test(sentence))
        .join(' ')
    : item;

/** The sentence that is under way at the end of `text`. */
export const openSentence = (text: string): string => `${text}x`.split(SENTENCE_END).at(-1)?.slice(0, -1) ?? '';

/**
 * Whether advice holds only in some case, or merely points to more information. A marker announces a step, so there
 * only a condition that comes first counts.
 */
export function isConditional(item: string, hint: boolean): boolean {
  const [first = ''] = item.split(SENTENCE_END, 1);
  return hint ? HOLDS_CONDITION.test(first) || POINTER.test(first) : OPENS_WITH_CONDITION.test(first);
}
