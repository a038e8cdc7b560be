/** A slice keeps its whole parent string alive, so what is stored for long is copied. */
export const detached = (text: string): string => Buffer.from(text).toString();
