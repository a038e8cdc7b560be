const MAX_RESULTS = 64;

/** `a.{js,ts}` is `a.js` and `a.ts`. Past the limit, the braces that are left stay as they are. */
export function expandBraces(text: string): string[] {
  let texts = [text];
  for (;;) {
    const next = texts.flatMap((each) => {
      const braces = /(?<!\$)\{([^{},]{0,200},[^{}]{0,999})\}/.exec(each);
      if (!braces) return each;
      const [before, after] = [each.slice(0, braces.index), each.slice(braces.index + braces[0].length)];
      return (braces[1] ?? '').split(',').map((choice) => before + choice + after);
    });
    if (next.length === texts.length || next.length > MAX_RESULTS) return texts;
    texts = next;
  }
}
