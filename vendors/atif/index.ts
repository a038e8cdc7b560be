import type { Vendor } from '../vendor.ts';
import { atifTrajectory } from './trajectory.ts';

export const atif = { formats: { atif: atifTrajectory } } satisfies Vendor;
