/** Words, and quotes that close. What is left between them parts commands in every shell. */
const PIECE = /(?:"[^"]*"|'[^']*'|\$\{\w+\}|[^;&|(){}\n"'])+|["']/g;

/** A line in a syntax that the parser lacks, such as PowerShell's, cut wherever a command may start. */
export const piecesOf = (line: string): string[] => line.match(PIECE) ?? [];
