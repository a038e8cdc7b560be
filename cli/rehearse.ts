import { analyze } from '../analyzer/analyze.ts';
import type { Gate } from '../analyzer/gate/check.ts';
import { shellWord } from '../lib/shell/quote.ts';
import { UserError } from '../lib/text/user-error.ts';
import { terminalGate } from '../reports/gate/terminal.ts';
import { jsonPieces } from '../reports/json.ts';
import { blocks, Screen } from '../reports/terminal/screen.ts';
import { limitsOfCopy } from '../trials/copy/limits.ts';
import { openProject } from '../trials/project.ts';
import { chosenIn, type Rehearsal, type RehearsalOptions, rehearseWith } from '../trials/rehearse/rehearse.ts';
import { Rehearser } from '../trials/rehearse/rehearser.ts';
import { SnapshotFile } from '../trials/rehearse/snapshot/file.ts';
import { untriedIn } from '../trials/rehearse/untried.ts';
import { commandLine, type GateFlags, openGate, printGate } from './gate.ts';
import { interruptible } from './interrupt.ts';
import type { Io } from './io.ts';
import { programWords } from './next-line.ts';
import { sameReading } from './options.ts';
import { endingText, near, stepsText } from './rehearse-text.ts';
import { sayJson } from './say.ts';
import { lookOf, writeFile } from './writing.ts';

export interface RehearseFlags extends GateFlags, Pick<RehearsalOptions, 'out' | 'steps' | 'keep'> {
  scenario?: string[];
  updateSnapshot?: boolean;
}

/** Runs `work` with a rehearser, once it has said what the copy cannot make its own. */
export async function withRehearser<T>(
  options: RehearsalOptions,
  io: Io,
  work: (rehearser: Rehearser, limits: string[]) => Promise<T>,
): Promise<T> {
  const project = openProject(options);
  chosenIn(project, options);
  const limits = await limitsOfCopy(project, options.signal);
  for (const limit of limits) io.stderr.write(`nextline: ${limit}\n`);
  const rehearser = new Rehearser(project, options);
  try {
    return await work(rehearser, limits);
  } finally {
    await rehearser.close();
  }
}

/** The gate of a rehearsal, whose files are checked before anything is played. Without a `command`, it has a snapshot. */
export async function openRehearsalGate(
  rehearser: Rehearser,
  command: string | undefined,
  flags: RehearseFlags,
  io: Io,
) {
  const { project } = rehearser;
  const { config, configFile, settings, cwd } = project;
  const isRenewedWhole = flags.updateSnapshot === true && !flags.scenario;
  const snapshot = command === undefined ? new SnapshotFile(project, isRenewedWhole) : undefined;
  const valued = (flag: string, value?: string | number) => (value === undefined ? [] : [flag, String(value)]);
  const same = [...programWords(io), 'rehearse', ...sameReading(flags), ...valued('--steps', flags.steps)];
  const gate = await openGate(
    {
      flags,
      // A stand-in's compliance says nothing, so it has no limit here.
      config: { check: { maxRepeat: config.check?.maxRepeat, exempt: config.check?.exempt } },
      configured: { baseline: command === undefined ? config.rehearse?.baseline : undefined, file: configFile },
      defaultBaseline: 'rehearsal-baseline.json',
      baselineKey: command === undefined ? 'rehearse' : undefined,
      again: (more) => [...same, ...more, ...valued('--', command)],
    },
    io,
  );
  const acceptSnapshot = commandLine([
    ...same,
    ...(flags.scenario ?? []).flatMap((name) => ['--scenario', name]),
    ...valued('--max-repeat', flags.maxRepeat),
    ...valued('--baseline', flags.baseline),
    '--update-snapshot',
  ]);

  return async (played: Rehearsal[]) => {
    if (snapshot && flags.updateSnapshot)
      writeFile(snapshot.name, await snapshot.renew(played, async (each) => (await rehearser.play(each)).steps), io);
    const options = { ...settings, tools: config.tools, dismiss: config.dismiss, cwd, evidence: gate.evidence };
    const analyzed = (some: Rehearsal[]) =>
      analyze(
        some.map(({ transcript }) => near(transcript, cwd)),
        options,
      );
    const measured = [];
    for (const each of played) measured.push({ analysis: await analyzed([each]), scenario: each.name });

    const withSnapshot = (held: Gate): Gate => {
      const outcomes = [...(snapshot?.outcomesOf(played) ?? []), ...held.outcomes];
      const passed = outcomes.every(({ status }) => status !== 'failed');
      const steps = played.flatMap((each) => each.steps);
      return { ...held, outcomes, passed, ...untriedIn(steps) };
    };
    const analysis = await analyzed(played);
    const more = { acceptSnapshot, lacksSnapshot: snapshot?.exists === false };
    return { analysis, checked: gate.hold(analysis, { measured, amend: withSnapshot, more }) };
  };
}

/** Rehearses, and holds the transcripts to the gate. */
async function gated(options: RehearsalOptions, flags: RehearseFlags, io: Io): Promise<void> {
  const { command } = options;
  if (flags.scenario && flags.updateBaseline)
    throw new UserError("A baseline from some scenarios would lose the others' offenders. Drop --scenario.");
  if (command !== undefined && flags.updateSnapshot)
    throw new UserError(
      `Only scenarios have a snapshot. To make this one: nextline add-scenario ${shellWord(command)}`,
    );
  await withRehearser(options, io, async (rehearser, limits) => {
    const hold = await openRehearsalGate(rehearser, command, flags, io);
    const played = await rehearseWith(rehearser, options);
    const { analysis, checked } = await hold(played);
    const { accepted: _, notes, ...gate } = checked.gate;
    const story = command === undefined ? { scenarios: played } : played[0];
    const text = flags.json
      ? [...jsonPieces({ version: 1, ...story, ...gate, notes: [...limits, ...notes] })].join('')
      : `${blocks(played.map(stepsText))}\n${terminalGate(checked, new Screen(lookOf(io)))}`;
    printGate(text, analysis, checked, flags.json === true, io);
  });
}

function plain(options: RehearsalOptions, { json }: RehearseFlags, io: Io): Promise<void> {
  return withRehearser(options, io, async (rehearser, notes) => {
    for (const rehearsal of await rehearseWith(rehearser, options)) {
      if (json) sayJson(io, { ...rehearsal, notes });
      else io.stdout.write(blocks([stepsText(rehearsal), endingText(rehearsal, io.cwd())]));
      io.exitCode = rehearsal.outcome === 'finished' ? 0 : 1;
    }
  });
}

export function rehearseCommand(words: string[], flags: RehearseFlags, io: Io): Promise<void> {
  const command = words.length > 1 ? words.map(shellWord).join(' ') : words[0];
  const options = { ...flags, command, scenarios: flags.scenario, markers: flags.marker, cwd: io.cwd(), env: io.env };
  const { baseline, updateBaseline, updateSnapshot, maxRepeat, output } = flags;
  const isGated = command === undefined || baseline || updateBaseline || updateSnapshot || maxRepeat || output;
  return interruptible(io, (signal) => (isGated ? gated : plain)({ ...options, signal }, flags, io));
}
