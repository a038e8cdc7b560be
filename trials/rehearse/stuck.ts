export type Fault = 'loop' | 'rejected' | 'missing-program' | 'needs-terminal' | 'dead-end' | 'step-limit';

/** The stand-in cannot go on. */
export class Stuck extends Error {
  constructor(
    readonly fault: Fault,
    message: string,
  ) {
    super(message);
  }
}

/** Gives what `work` got stuck on, if it did. */
export async function stuckOn(work: () => unknown): Promise<Stuck | undefined> {
  try {
    await work();
    return undefined;
  } catch (error) {
    if (error instanceof Stuck) return error;
    throw error;
  }
}
