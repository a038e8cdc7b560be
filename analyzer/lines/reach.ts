import type { Ask } from './asks.ts';

const PERSON =
  '(?:user|owner|human|person|maintainer|reviewer|admin|administrator|operator|teammate|colleague|someone)';
const A = '(?:an? |the |your |this )?';
const OTHER = '(?:fresh|new|another|separate|second|different|clean|other)';

/** After these, the phrase names a part of the project: "a new chat component", "the user profile". */
const NO_THING =
  '(?! (?:file|script|id|token|command|name|list|record|table|component|feature|page|view|type|class|model|store|handler|cookie|key|message|profile|endpoint|route))';
const CONSENT = '(?:approval|sign-off|review)';

/** Over lower-case text. Group 1, where there is one, is the phrase. */
const OUT_OF_REACH = [
  String.raw`\b(?:in|from|with|to|open|start|launch|use|using|needs?|requires?) ${A}(${OTHER} (?:[a-z]+ )?(?:[a-z]+ )?(?:session|terminal|shell|conversation|chat))\b${NO_THING}`,
  String.raw`\b(?:in|from|with) ${A}(${OTHER} (?:context|window|tab))\b${NO_THING}`,
  String.raw`\bin (its own (?:session|terminal|shell))\b`,
  String.raw`\b(?:have|ask|let) ${A}(${OTHER} (?:agent|session))\b`,
  String.raw`\b(?:ask|have|let|wait for|contact|ping|check with|confirm with|hand (?:[a-z]+ ){0,2}to) ${A}${PERSON}\b(?! know)${NO_THING}`,
  String.raw`\b(?:tell|get) ${A}${PERSON} to\b`,
  String.raw`\b${PERSON}(?:'s)? (?:must|needs to|has to|should(?! (?:now |then )?(?:see|get|be|receive))|${CONSENT})\b`,
  String.raw`\b${CONSENT} (?:from|by) ${A}${PERSON}\b|\b(?:wait for|await) ${A}${CONSENT}\b`,
  String.raw`\b(?:restart|reopen) ${A}(?:terminal|shell|session|claude|codex|gemini)\b`,
].map((source) => new RegExp(source));

/** The patterns are slow to compile, and few lines need them. */
const KEY_WORDS = new RegExp(
  `session|terminal|shell|conversation|chat|context|window|tab|restart|reopen|agent|wait|${PERSON}`,
);

/**
 * The words in which a line asks for another session, another terminal or a person. Any item of a list satisfies it,
 * so it is out of reach only where all are.
 */
export function phraseOutOfReach(text: string, asks: Ask[]): string | undefined {
  const phrases = text.split('\n').map((item) => phraseIn(item, asks));
  return phrases.every(Boolean) ? phrases[0] : undefined;
}

/** Whether a line asks to sign in through a browser, which only a person can. */
export function asksToSignIn(text: string, asks: Ask[]): boolean {
  const signsIn = (ask: Ask) => ask.kind === 'run' && /\b(?:auth|(?:log|sign)-?in)$/.test(ask.invocation.source);
  return asks.some(signsIn) && /\bbrowser\b/i.test(text);
}

/** A line's commands are no such words. */
function phraseIn(text: string, asks: Ask[]): string | undefined {
  if (!KEY_WORDS.test(text.toLowerCase())) return undefined;
  const prose = asks.reduce((rest, ask) => rest.replace(ask.text, '_'), text).toLowerCase();
  for (const pattern of OUT_OF_REACH) {
    const match = pattern.exec(prose);
    if (match) return match[1] ?? match[0];
  }
  return undefined;
}
