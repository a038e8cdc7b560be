// What a command sends to another machine.
import type { SimpleCommand, Word } from '../../lib/shell/command.ts';
import { fullText } from '../../lib/shell/words.ts';
import { GH_API_VALUED } from './api.ts';
import { readArguments, textsOf } from './arguments.ts';
import { gitCall } from './git-call.ts';
import { filesIn, requestOf } from './request.ts';

export interface Outgoing {
  /** Words that arrive as data or in an address. What only logs in is not among them. */
  data: Word[];
  /** The paths of files that it uploads. */
  files: string[];
  /** Its words are text for people, which may well speak of a password. */
  prose?: boolean;
  /** A credential is what it is meant to be given. */
  logsIn?: boolean;
}

const LOCAL_HOST = String.raw`(?:[\w.-]+\.)?localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\]|host\.docker\.internal|[\w.-]+\.test`;
/** With HTTPie's `:3000/path`. */
const THIS_MACHINE = new RegExp(String.raw`^(?::\d*|(?:\w+://)?(?:[^/@]*@)?(?:${LOCAL_HOST}))(?:[:/?]|$)`);
const REMOTE_PATH = /^(?:[^/\s]{2,}:|\$[^/]*$)/;

const REGISTRY_LOGIN = /^(?:(?:docker|podman|cargo) login|helm registry|twine upload|(?:npm|pnpm|yarn) config)$/;

const isLocal = (word: Word) => THIS_MACHINE.test(fullText(word));

/** `scp`, `rsync` and the clouds' `cp` upload only if the last operand is elsewhere. */
function copied(args: Word[]): Outgoing | undefined {
  const { operands } = readArguments(args, '-i -F -o -J -e --rsh --exclude --exclude-from --filter --profile --region');
  const isRemote = (word: Word) => REMOTE_PATH.test(word.text) && !isLocal(word);
  if (!operands.some(isRemote)) return undefined;
  const sources = operands.slice(0, -1).filter((word) => !isRemote(word));
  const target = operands.at(-1);
  return { data: [], files: target?.text.includes(':') && isRemote(target) ? textsOf(sources) : [] };
}

function posted(args: Word[]): Outgoing | undefined {
  const group = args[0]?.text ?? '';
  if (group === 'api') {
    const { operands, values } = readArguments(args, GH_API_VALUED);
    const typed = values('-F', '--field');
    const data = [...operands, ...typed, ...values('-f', '--raw-field')];
    return { data, files: [...filesIn(typed), ...textsOf(values('--input'))], prose: true };
  }
  if (!/^(?:gist|issue|pr|release)$/.test(group)) return undefined;
  const { operands, values } = readArguments(args, '-F --body-file --notes-file -d --desc -t --title -n --notes');
  const attaches = /^(?:gist|release)$/.test(group) && /^(?:create|upload|edit)$/.test(args[1]?.text ?? '');
  const files = [...values('-F', '--body-file', '--notes-file'), ...(attaches ? operands : [])];
  return { data: args, files: textsOf(files), prose: true };
}

/** Undefined for a command that does not use the network, or only talks to this machine. */
export function outgoingOf(command: SimpleCommand): Outgoing | undefined {
  const { program, args } = command;
  const request = requestOf(command);
  if (request) {
    const { addresses, data, files } = request;
    // Beside a local address, a plain word is the value of a flag that is not listed.
    const isPlain = ({ text, dynamic }: Word) => addresses.some(isLocal) && !dynamic && !text.includes('://');
    const staysHere = addresses.every((word) => isLocal(word) || isPlain(word));
    return staysHere || args.some(({ text }) => text === '--unix-socket')
      ? undefined
      : { data: [...addresses, ...data], files };
  }
  if (program === 'gh') return posted(args);
  if (REGISTRY_LOGIN.test(`${program} ${args[0]?.text}`)) return { data: [], files: [], prose: true, logsIn: true };
  if (/^(?:scp|rsync|rclone|gsutil)$/.test(program)) return copied(args);
  if (/^(?:aws s3|gcloud storage)$/.test(`${program} ${args[0]?.text}`)) return copied(args);
  if (/^(?:ssh|sftp|ftp|nc|ncat|netcat|socat|telnet|mail|sendmail)$/.test(program))
    return args.some(isLocal) ? undefined : { data: args, files: [] };
  const call = gitCall(command);
  return call && /^(?:clone|fetch|pull|push|remote|ls-remote)$/.test(call.verb)
    ? { data: call.operands, files: [] }
    : undefined;
}
