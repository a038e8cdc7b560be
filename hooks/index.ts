export { nextStep, type Step, type StepOptions } from './flow/step.ts';
