/** What is wrong with an input, and where. */
export interface Problem {
  /** Opens from the working directory. `-` is standard input. */
  file: string;
  /** 1-based. */
  row: number;
  message: string;
}
