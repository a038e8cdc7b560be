import { runMain } from './compiled.ts';

const args = process.argv.slice(2);
runMain(args[0] === '--version' ? args : ['analyze', ...args]);
