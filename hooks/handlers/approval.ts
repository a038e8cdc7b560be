import { words } from '../../lib/text/words.ts';

/** Any word outside these two lists may be the start of a condition. */
const ASSENT = words(
  'y yes yep yeah sure ok okay approve approved lgtm merge ship waive proceed ahead good agreed granted accept accepted confirm confirmed fine',
);
const FILLER = words(
  'it this that the pr plan gap go do please thanks thank you looks sounds to me and now i all recommended',
);
const REFUSAL =
  /^(?:(?:n|no|nope|reject(?:ed)?|den(?:y|ied)|declined?) ?)?(?:(?:do not|don't) (?:merge|approve|waive|ship|proceed)(?: it| this)?(?: yet| now)?|not (?:yet|now|approved)|thanks)?(?: ?recommended)?$/;

/** The words with which an answer may repeat its question: the verb that opens it, and the numbers that it names. */
function echoesOf(question: string): string[] {
  const verb = /^(?:\[[\w -]+\]|[\w-]+:)? *(?:(?:may|can|shall|should) (?:i|we) )?([a-z]+)/.exec(question)?.[1] ?? '';
  return [verb, ...(question.match(/#\d+(?:\/[\w-]+)?/g) ?? []).flatMap((id) => [id, id.slice(1)])];
}

/** True for a yes that sets no condition, false for a plain no, and null for anything else that the owner says. */
export function approvalOf(said: string, question: string): boolean | null {
  const spoken: string[] =
    said
      .toLowerCase()
      .replaceAll('’', "'")
      .replace(/\b(?:go for it|(?<=^|let's )do it)\b/, 'go ahead')
      .replace(/\blet's /, '')
      .match(/[^\s,.!;:()—–-]+/g) ?? [];
  if (spoken.length === 0) return null;
  if (REFUSAL.test(spoken.join(' '))) return false;
  const asked = echoesOf(question.toLowerCase());
  const isPlain = spoken.every((word) => ASSENT.has(word) || FILLER.has(word) || asked.includes(word));
  // "Yes, I merge it" says who does it.
  const opens = /^(?:please |i (?=approve)|go (?=ahead)|(?:all|looks|sounds) (?=good))?(\S+)/.exec(
    spoken.join(' '),
  )?.[1];
  return (isPlain && ASSENT.has(opens ?? '') && !/\bi (?!approve)/.test(spoken.join(' '))) || null;
}
