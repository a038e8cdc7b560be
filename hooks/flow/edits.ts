// What the hooks see of a run: the call that starts it, and the agent's edits while it goes on.
import { join, resolve } from 'node:path';
import type { Checkout } from '../checkout.ts';
import { attempt, fileName, fingerprint, writeState } from '../state/store.ts';
import { modifiedAt } from './files.ts';

// Each is a file whose own time tells, so that nothing grows and old ones are pruned.
const editMark = ({ local }: Checkout, file: string) => join(local, 'seen', `edit-${fingerprint(resolve(file))}.json`);
const callMark = ({ local }: Checkout, verb: string) => join(local, 'seen', `call-${fileName(verb)}.json`);

export const markEdit = (checkout: Checkout, file: string) => attempt(() => writeState(editMark(checkout, file), {}));
export const markCall = (checkout: Checkout, verb: string) => attempt(() => writeState(callMark(checkout, verb), {}));

/** When an edit tool last wrote the file, or 0. */
export const editedAt = (checkout: Checkout, file: string): number => modifiedAt(editMark(checkout, file));

/** When the agent last started a command that names the verb, or 0. */
export const calledAt = (checkout: Checkout, verb: string): number => modifiedAt(callMark(checkout, verb));
