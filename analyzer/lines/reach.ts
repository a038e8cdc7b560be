import type { Ask } from './asks.ts';

const PERSON =
  '(?:user|owner|human|person|maintainer|reviewer|admin|administrator|operator|teammate|colleague|someone)';
const A = '(?:an? |the |your |this )?';
const OTHER = '(?:fresh|new|another|separate|second|different|clean|other)';

/** Over lower-case text. Group 1, where there is one, is the phrase. */
const OUT_OF_REACH = [
  String.raw`\b(?:in|from|with|to|open|start|launch|use|using|needs?|requires?) ${A}(${OTHER} (?:[a-z]+ )?(?:[a-z]+ )?(?:session|terminal|shell|conversation|chat))\b(?! (?:file|script|id|token|command))`,
  String.raw`\b(?:in|from|with) ${A}(${OTHER} (?:context|window|tab))\b`,
  String.raw`\b(?:ask|tell|have|get|let|wait for|contact|ping|check with|confirm with) ${A}${PERSON}\b(?! (?:id|name|list|record|table))`,
  String.raw`\b${PERSON}(?:'s)? (?:must|needs to|has to|should|approval|sign-off|review)\b`,
  String.raw`\b(?:approval|sign-off|review) (?:from|by) ${A}${PERSON}\b`,
  String.raw`\b(?:restart|reopen) ${A}(?:terminal|shell|session|claude|codex|gemini)\b`,
].map((source) => new RegExp(source));

/** The patterns are slow to compile, and few lines need them. */
const KEY_WORDS = new RegExp(`session|terminal|shell|conversation|chat|context|window|tab|restart|reopen|${PERSON}`);

/** The words in which a line asks for another session, another terminal or a person. Its commands are no such words. */
export function phraseOutOfReach(text: string, asks: Ask[]): string | undefined {
  if (!KEY_WORDS.test(text.toLowerCase())) return undefined;
  const prose = asks.reduce((rest, ask) => rest.replace(ask.text, '_'), text).toLowerCase();
  for (const pattern of OUT_OF_REACH) {
    const match = pattern.exec(prose);
    if (match) return match[1] ?? match[0];
  }
  return undefined;
}
