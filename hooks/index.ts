export { nextStep, type Step, type StepOptions } from './flow/step.ts';
export { type AfterOptions, afterVerb } from './verbs/after.ts';
