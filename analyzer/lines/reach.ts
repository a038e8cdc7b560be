import type { Ask } from './asks.ts';

const PERSON = '(?:user|owner|human|person|maintainer|reviewer|admin(?:istrator)?|operator|teammate|colleague|someone)';
const OUT_OF_REACH = new RegExp(
  [
    String.raw`(?<=\b(?:in|from|with|to|open|start|launch|use|using|needs?|requires?) (?:an? |the |your )?)(?:fresh|new|another|separate|second|different|clean|other) (?:[\w-]{1,20} ){0,2}?(?:session|terminal|shell|conversation|chat|context window)\b(?! (?:file|script|id|token|command))`,
    String.raw`\b(?:in|from|with) (?:a |an )?(?:fresh|new|another|separate) (?:context|window|tab)\b`,
    String.raw`\b(?:ask|tell|have|get|let|wait for|contact|ping|check with|confirm with) (?:the |an? |your )?${PERSON}\b(?! (?:id|name|list|record|table))`,
    String.raw`\b${PERSON}(?:'s)? (?:must|needs to|has to|should|approval|sign-off|review)\b`,
    String.raw`\b(?:approval|sign-off|review) (?:from|by) (?:the |an? |your )?${PERSON}\b`,
    String.raw`\b(?:restart|reopen) (?:the |your |this )?(?:terminal|shell|session|claude|codex|gemini)\b`,
  ].join('|'),
  'i',
);

/** The words in which a line asks for another session, another terminal or a person. Its commands are no such words. */
export function phraseOutOfReach(text: string, asks: Ask[]): string | undefined {
  if (!OUT_OF_REACH.test(text)) return undefined;
  const prose = asks.reduce((rest, ask) => rest.replace(ask.text, '…'), text);
  return OUT_OF_REACH.exec(prose)?.[0];
}
