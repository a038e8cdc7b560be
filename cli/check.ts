import { terminalGate } from '../reports/gate/terminal.ts';
import { jsonReport } from '../reports/json.ts';
import { breakdownSections } from '../reports/model/line-tables.ts';
import { inputNotes } from '../reports/terminal/input.ts';
import { Screen } from '../reports/terminal/screen.ts';
import { type GateFlags, openGate, printGate } from './gate.ts';
import type { Io } from './io.ts';
import { programWords } from './next-line.ts';
import { analyzeOptions, configOf, sameReading } from './options.ts';
import { analyzeWithProgress, inputsOf } from './reading.ts';
import { lookOf, toShow } from './writing.ts';

export async function checkCommand(paths: string[], flags: GateFlags, io: Io): Promise<void> {
  const { file, config } = await configOf(flags, io);
  const gate = await openGate(
    {
      flags,
      config,
      configured: { baseline: config.check?.baseline, file },
      defaultBaseline: 'nextline-baseline.json',
      baselineKey: 'check',
      again: (more) => [...programWords(io), 'check', ...paths, ...sameReading(flags), ...more],
    },
    io,
  );
  const options = { ...analyzeOptions(flags, config), evidence: gate.evidence };
  const found = await analyzeWithProgress(await inputsOf(paths, flags, io), options, io);
  const [analysis, checked] = toShow([found, gate.hold(found)] as const, flags);
  const screen = new Screen(lookOf(io));
  const tables = breakdownSections(analysis).map((section) => screen.section(section));
  const text = flags.json
    ? jsonReport(analysis, { checked })
    : terminalGate(checked, screen, ...tables, inputNotes(analysis, screen));
  printGate(text, analysis, checked, flags.json === true, io);
}
