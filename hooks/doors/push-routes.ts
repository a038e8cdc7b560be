// Where git's settings send a branch, when a push does not say.
import type { SimpleCommand } from '../../lib/shell/command.ts';
import { git } from '../git.ts';
import { textsOf } from './arguments.ts';
import { type GitCall, gitCall, newName } from './git-call.ts';

export const withoutPrefix = (ref: string): string => ref.replace(/^\+?(?:(?:refs\/)?heads\/)?/, '');

type Setting = [key: string, value: string];

/** What a command earlier in the line will have set: by `git config`, or by starting a branch from a remote's. */
function setBy(call: GitCall | undefined, remotes: string[]): Setting[] {
  const operands = textsOf(call?.operands ?? []);
  if (call?.verb === 'config') {
    const [key, value] = operands.slice(operands[0] === 'set' ? 1 : 0);
    return key && value ? [[key, value]] : [];
  }
  const [, remote = '', tracked = ''] = /^([^/]+)\/(.+)/.exec(operands.at(-1) ?? '') ?? [];
  const branch = newName(call)?.text;
  return branch && remotes.includes(remote) && !call?.has('--no-track') ? [[`branch.${branch}.merge`, tracked]] : [];
}

function settingsFor({ dir, settings }: GitCall, earlier: SimpleCommand[]): Setting[] {
  const listing = dir && git(dir, ['config', '-z', '--get-regexp', '^(push|remote|branch)\\.']);
  const split = (row: string, mark: string): Setting => [row.split(mark, 1).join(), row.slice(row.indexOf(mark) + 1)];
  const stored = (listing ?? '').split('\0').map((row) => split(row, '\n'));
  const remotes = stored.flatMap(([key]) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []);
  const made = earlier.flatMap((command) => setBy(gitCall(command), remotes));
  return [...stored, ...made, ...settings.map((setting) => split(setting, '='))];
}

export class PushRoutes {
  private readonly settings: Setting[];

  constructor(
    private readonly push: GitCall,
    earlier: SimpleCommand[],
  ) {
    this.settings = settingsFor(push, earlier);
  }

  mode(): string | undefined {
    return this.values('push.default').at(-1);
  }

  /** The refspecs that are set for the remote to which this branch is pushed. */
  refspecs(branch: string): string[] {
    const choices = [`branch.${branch}.remote`, 'remote.pushDefault', `branch.${branch}.pushRemote`];
    const remote = this.push.operands[0]?.text ?? choices.flatMap((key) => this.values(key)).at(-1) ?? 'origin';
    return this.values(`remote.${remote}.push`);
  }

  /** The remote's branch to which this one goes. */
  targetOf(branch: string): string {
    for (const refspec of this.refspecs(branch)) {
      const [source = '', target = source] = refspec.split(':').map(withoutPrefix);
      if (source === branch) return target;
    }
    const followsUpstream = this.mode() === 'upstream' || this.mode() === 'tracking';
    return withoutPrefix((followsUpstream && this.values(`branch.${branch}.merge`).at(-1)) || branch);
  }

  private values(key: string): string[] {
    return this.settings.flatMap(([name, value]) => (name.toLowerCase() === key.toLowerCase() ? value : []));
  }
}
