import type { Vendor } from '../vendor.ts';
import { atifTrajectory } from './trajectory.ts';

/** A trajectory can be any agent's, so this vendor knows the tools of the others. */
export const atif = (agents: Record<string, Vendor>) =>
  ({ formats: { atif: atifTrajectory(Object.values(agents)) } }) satisfies Vendor;
