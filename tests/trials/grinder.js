// A project with one small tool, and a stand-in agent that runs the tool and then only does what a line tells it.
import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { Project } from '../hooks/project.js';

const TOOL = `
case $1 in
  grind) echo ground; [ -z "$TELL" ] || echo 'next: sh tool.sh finish' ;;
  finish) touch finished ;;
esac
`;

const AGENT = String.raw`
row() { printf '{"type":"%s",%s}\n' "$1" "$2"; }
row timeline '"version":1,"host":"stand-in","session":"always-the-same"'
row prompt "\"text\":\"$NEXTLINE_PROMPT\""
command='sh tool.sh grind'
while [ -n "$command" ]; do
  output=$($command)
  row call "\"id\":\"1\",\"tool\":\"shell\",\"command\":\"$command\""
  row result "\"call\":\"1\",\"exit\":0,\"text\":\"$(printf '%s\n' "$output" | awk '{ printf "%s\\n", $0 }')\""
  row usage '"input":100,"output":10'
  command=$(printf '%s\n' "$output" | sed -n 's/^next: //p')
done
`;

export const GRIND = { name: 'grind', prompt: 'Grind it.', check: 'test -f finished' };

/** `$LOG` is a folder outside the project, in which a test's commands leave word of what they saw. */
export class Grinder extends Project {
  constructor(trial = {}, options = {}) {
    super({ 'tool.sh': TOOL, 'agent.sh': AGENT }, options);
    [this.env.TMPDIR, this.env.LOG] = ['tmp', 'log'].map((name) => join(this.scratch, name));
    for (const folder of [this.env.TMPDIR, this.env.LOG]) mkdirSync(folder);
    this.out = join(this.scratch, 'out');
    this.configure(trial);
  }

  configure(trial) {
    const variants = { silent: {}, told: { env: { TELL: '1' } } };
    this.trial = { agent: { run: 'sh agent.sh' }, runs: 2, tasks: [GRIND], variants, ...this.trial, ...trial };
    return this.write({ 'nextline.yaml': stringify({ trial: this.trial }) });
  }

  args = (...more) => ['trial', '--yes', '--json', '--out', this.out, ...more];

  run(...more) {
    const { status, stdout, stderr } = this.cli(this.args(...more));
    return { status, stderr, result: stdout ? JSON.parse(stdout) : undefined };
  }

  /** The runs that are stored, as `variant/task-n`. */
  stored = (out = this.out) =>
    (existsSync(out) ? readdirSync(out, { recursive: true }) : [])
      .flatMap((path) => /^(.*)\/outcome\.json$/.exec(path)?.[1] ?? [])
      .sort();

  leftovers = () => readdirSync(this.env.TMPDIR);
}

export const scores = ({ variants }) => variants.map(({ name, succeeded, runs }) => `${name} ${succeeded}/${runs}`);

/** The runs that the progress rows name, in order. */
export const ran = (stderr) => [...stderr.matchAll(/^\[\d+\/\d+\] (\S+)/gm)].map(([, label]) => label);
