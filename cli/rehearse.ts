import { analyze } from '../analyzer/analyze.ts';
import { shellWord } from '../lib/shell/quote.ts';
import { UserError } from '../lib/text/user-error.ts';
import { terminalGate } from '../reports/gate/terminal.ts';
import { jsonPieces } from '../reports/json.ts';
import { blocks, Screen } from '../reports/terminal/screen.ts';
import { openProject } from '../trials/project.ts';
import { type RehearsalOptions, rehearse } from '../trials/rehearse/rehearse.ts';
import { type GateFlags, openGate, printGate } from './gate.ts';
import { interruptible } from './interrupt.ts';
import type { Io } from './io.ts';
import { sameReading } from './options.ts';
import { endingText, near, stepsText } from './rehearse-text.ts';
import { sayJson } from './say.ts';
import { lookOf } from './writing.ts';

export interface RehearseFlags extends GateFlags, Pick<RehearsalOptions, 'out' | 'steps' | 'keep'> {
  scenario?: string[];
}

/** Rehearses, and holds the transcripts to the gate. */
async function gated(options: RehearsalOptions, flags: RehearseFlags, io: Io): Promise<void> {
  if (flags.scenario && flags.updateBaseline)
    throw new UserError("A baseline from some scenarios would lose the others' offenders. Drop --scenario.");
  const { config, configFile, settings, cwd } = openProject(options);
  const { command } = options;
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
  const played = await rehearse(options);

  const transcripts = played.map(({ transcript }) => near(transcript, cwd));
  const analysis = await analyze(transcripts, { ...settings, cwd, evidence: gate.evidence });
  const checked = gate.hold(analysis);
  const { passed, outcomes, notes } = checked.gate;
  const json = { version: 1, ...(command === undefined ? { scenarios: played } : played[0]), passed, outcomes, notes };
  const stories = played.map((each) => `${each.name ? `Scenario ${each.name}\n` : ''}${stepsText(each)}`);
  const text = flags.json
    ? [...jsonPieces(json)].join('')
    : `${blocks(stories)}\n${terminalGate(checked, new Screen(lookOf(io)))}`;
  printGate(text, analysis, checked, flags.json === true, io);
}

async function plain(options: RehearsalOptions, { json }: RehearseFlags, io: Io): Promise<void> {
  for (const rehearsal of await rehearse(options)) {
    if (json) sayJson(io, rehearsal);
    else io.stdout.write(blocks([stepsText(rehearsal), endingText(rehearsal, io.cwd())]));
    io.exitCode = rehearsal.outcome === 'finished' ? 0 : 1;
  }
}

export function rehearseCommand(words: string[], flags: RehearseFlags, io: Io): Promise<void> {
  const command = words.length > 1 ? words.map(shellWord).join(' ') : words[0];
  const options = { ...flags, command, scenarios: flags.scenario, markers: flags.marker, cwd: io.cwd(), env: io.env };
  const isGated = command === undefined || flags.baseline || flags.updateBaseline || flags.maxRepeat || flags.output;
  return interruptible(io, (signal) => (isGated ? gated : plain)({ ...options, signal }, flags, io));
}
