import { analyze } from '../analyzer/analyze.ts';
import { settingsOf } from '../analyzer/settings.ts';
import type { Scenario } from '../config/rehearse.ts';
import { packageFile } from '../files/package-file.ts';
import { jsonPieces } from '../reports/json.ts';
import { terminalGate } from '../reports/terminal/gate.ts';
import { blocks } from '../reports/terminal/screen.ts';
import { shellWord } from '../shell/quote.ts';
import { UserError } from '../text/user-error.ts';
import { type Rehearsal, type RehearsalOptions, rehearse } from '../trials/rehearse/rehearse.ts';
import { type GateFlags, openGate, printGate } from './gate.ts';
import type { Io } from './io.ts';
import { analyzeOptions, configOf, sameReading } from './options.ts';
import { endingText, near, stepsText } from './rehearse-text.ts';
import { sayJson } from './say.ts';
import { lookOf } from './writing.ts';

export interface RehearseFlags extends GateFlags, Pick<RehearsalOptions, 'out' | 'steps' | 'keep'> {
  scenario?: string[];
}

function chosen(all: Scenario[] = [], { scenario: names, updateBaseline }: RehearseFlags): Scenario[] {
  if (all.length === 0) {
    throw new UserError(
      'There is nothing to rehearse. Give a first command after --, or list rehearse.scenarios in nextline.yaml.',
    );
  }
  const unknown = names?.find((name) => !all.some((scenario) => scenario.name === name));
  if (unknown !== undefined)
    throw new UserError(`No scenario is named ${unknown}. Choose from ${all.map(({ name }) => name).join(', ')}.`);
  if (names && updateBaseline)
    throw new UserError("A baseline from some scenarios would lose the others' offenders. Drop --scenario.");
  return all.filter(({ name }) => names?.includes(name) ?? true);
}

/** Rehearses each, and holds the transcripts to the gate. */
async function gated(plays: (Scenario | string)[], options: RehearsalOptions, flags: RehearseFlags, io: Io) {
  const { config, configFile, settings, cwd } = options;
  const command = plays.find((each) => typeof each === 'string');
  const steps = flags.steps === undefined ? [] : ['--steps', String(flags.steps)];
  const tail = command === undefined ? [] : ['--', command];
  const gate = await openGate(
    {
      flags,
      // A stand-in's compliance says nothing, so it has no limit here.
      config: { check: { maxRepeat: config.check?.maxRepeat, exempt: config.check?.exempt } },
      configured: { baseline: command === undefined ? config.rehearse?.baseline : undefined, file: configFile },
      defaultBaseline: 'rehearsal-baseline.json',
      again: (more) => ['nextline', 'rehearse', ...sameReading(flags), ...steps, ...more, ...tail],
    },
    io,
  );
  const played: (Rehearsal & { name?: string })[] = [];
  for (const what of plays)
    played.push({ ...(typeof what !== 'string' && { name: what.name }), ...(await rehearse(what, options)) });

  const transcripts = played.map(({ transcript }) => near(transcript, cwd));
  const analysis = await analyze(transcripts, { ...settings, cwd, evidence: gate.evidence });
  const checked = gate.hold(analysis);
  const { passed, outcomes, notes } = checked.gate;
  const json = { ...(command === undefined ? { scenarios: played } : played[0]), passed, outcomes, notes };
  const stories = played.map((each) => `${each.name ? `Scenario ${each.name}\n` : ''}${stepsText(each)}`);
  const text = flags.json
    ? [...jsonPieces(json)].join('')
    : `${blocks(stories)}\n${terminalGate(analysis, checked, lookOf(io))}`;
  printGate(text, analysis, checked, flags.json === true, io);
}

export async function rehearseCommand(words: string[], flags: RehearseFlags, io: Io): Promise<void> {
  const { file: configFile, config } = await configOf(flags, io);
  const { out, steps, keep } = flags;
  const settings = settingsOf(analyzeOptions(flags, config));
  const bin = packageFile('dist/nextline.cjs');
  const options = { cwd: io.cwd(), env: io.env, bin, configFile, config, settings, out, steps, keep };
  if (words.length === 0) return gated(chosen(config.rehearse?.scenarios, flags), options, flags, io);

  if (flags.scenario) throw new UserError('--scenario takes no command. Drop one of the two.');
  const command = words.length === 1 ? words.join('') : words.map(shellWord).join(' ');
  if (flags.baseline || flags.updateBaseline || flags.maxRepeat || flags.output)
    return gated([command], options, flags, io);
  const rehearsal = await rehearse(command, options);
  if (flags.json) sayJson(io, rehearsal);
  else io.stdout.write(blocks([stepsText(rehearsal), endingText(rehearsal, io.cwd())]));
  io.exitCode = rehearsal.outcome === 'finished' ? 0 : 1;
}
