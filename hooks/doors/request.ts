// What an HTTP client is told to send, and where.
import type { SimpleCommand, Word } from '../../lib/shell/command.ts';
import { readArguments, textsOf } from './arguments.ts';

export interface Request {
  method: string;
  addresses: Word[];
  /** The body's parts, without what logs in. */
  data: Word[];
  /** The paths of files that it uploads. */
  files: string[];
}

interface Client {
  method: string;
  data: string;
  upload: string;
  /** Its other flags that take a value. */
  other: string;
}

const CURL: Client = {
  method: '-X --request',
  data: '-d --data --data-raw --data-binary --data-ascii --data-urlencode --json -F --form --form-string --url-query',
  upload: '-T --upload-file',
  other: `--url -H --header -u --user --oauth2-bearer -b --cookie -c --cookie-jar -o --output --output-dir -w --write-out
    -A --user-agent -e --referer -m --max-time --connect-timeout --retry --retry-delay --retry-max-time -x --proxy -U
    --proxy-user -K --config -E --cert --key --cacert --capath --pass --netrc-file -D --dump-header -r --range -C
    --resolve --connect-to --unix-socket --max-redirs --limit-rate --proto --noproxy --aws-sigv4`,
};
const WGET: Client = {
  method: '--method',
  data: '--post-data --body-data',
  upload: '--post-file --body-file',
  other: `--header --user --password --http-user --http-password -O --output-document -o -P --directory-prefix -T
    --timeout -t --tries -U --user-agent --certificate --private-key --ca-certificate --load-cookies`,
};
const POWERSHELL: Client = {
  method: '-Method',
  data: '-Body',
  upload: '-InFile',
  other: '-Headers -OutFile -ContentType',
};

/** `@file`, `name=@file;type=x` and `name=<file`. */
export const filesIn = (data: Word[]): string[] =>
  textsOf(data).flatMap((text) => /^[\w.[\]-]*=?[@<]([^;]+)/.exec(text)?.[1] ?? []);

function flagged(args: Word[], client: Client): Request {
  const { operands, values } = readArguments(args, Object.values(client).join(' '));
  const of = (flags: string) => values(...flags.split(' '));
  const data = of(client.data);
  const uploads = textsOf(of(client.upload));
  const method = of(client.method).at(-1)?.text ?? (data[0] ? 'POST' : uploads[0] ? 'PUT' : 'GET');
  return { method, addresses: [...operands, ...of('--url')], data, files: [...uploads, ...filesIn(data)] };
}

/** HTTPie takes a method, an address and items, of which `Name:value` is a header. */
function httpie(args: Word[]): Request {
  const { operands } = readArguments(
    args,
    '-a --auth -A --auth-type -o --output -p --print --session --cert --cert-key',
  );
  const method = /^[A-Z]+$/.test(operands[0]?.text ?? '') ? operands.shift()?.text : undefined;
  const data = operands.slice(1).filter(({ text }) => !/^[\w-]+:(?!=)/.test(text));
  return { method: method ?? (data[0] ? 'POST' : 'GET'), addresses: operands.slice(0, 1), data, files: filesIn(data) };
}

export function requestOf({ program, args }: SimpleCommand): Request | undefined {
  if (program === 'curl') return flagged(args, CURL);
  if (program === 'wget') return flagged(args, WGET);
  if (/^(?:invoke-(?:webrequest|restmethod)|iwr|irm)$/i.test(program)) return flagged(args, POWERSHELL);
  return /^(?:https?|xhs?)$/.test(program) ? httpie(args) : undefined;
}
