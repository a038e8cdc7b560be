import { words } from '../../text/words.ts';

/** Any word outside these two lists may be the start of a condition. */
const ASSENT = words(
  'y yes yep yeah sure ok okay approve approved lgtm merge ship waive proceed ahead good agreed granted',
);
const FILLER = words(
  'it this that the pr plan gap go do please thanks thank you looks sounds to me and now i all recommended',
);
const REFUSAL =
  /^(?:(?:n|no|nope|reject(?:ed)?|den(?:y|ied)|declined?) ?)?(?:(?:do not|don't) (?:merge|approve|waive|ship|proceed)(?: it| this)?(?: yet| now)?|not (?:yet|now|approved)|thanks)?(?: ?recommended)?$/;

/** True for a yes that sets no condition, false for a plain no, and null for anything else that the owner says. */
export function approvalOf(said: string, question: string): boolean | null {
  const spoken: string[] =
    said
      .toLowerCase()
      .replaceAll('’', "'")
      .match(/[^\s,.!;:()—–-]+/g) ?? [];
  if (spoken.length === 0) return null;
  if (REFUSAL.test(spoken.join(' '))) return false;
  // "Merge #12" approves only if #12 is what was asked about.
  const asked: string[] = question.toLowerCase().match(/#\d+(?:\/[\w-]+)?/g) ?? [];
  const isPlain = spoken.every((word) => ASSENT.has(word) || FILLER.has(word) || asked.includes(word));
  // "Yes, I merge it" says who does it.
  const opens = /^(?:please |i (?=approve)|go (?=ahead)|(?:all|looks|sounds) (?=good))?(\S+)/.exec(
    spoken.join(' '),
  )?.[1];
  return (isPlain && ASSENT.has(opens ?? '') && !/\bi (?!approve)/.test(spoken.join(' '))) || null;
}
