import type { SimpleCommand } from '../../lib/shell/command.ts';
import { readArguments, textsOf } from './arguments.ts';
import { requestOf } from './request.ts';

const FIELD_FLAGS = ['-f', '--raw-field', '-F', '--field'];
export const GH_API_VALUED = `${FIELD_FLAGS.join(' ')} -X --method -H --header -q --jq -t --template --input --hostname -p --preview --cache`;
const API_ROOT =
  /^(?:(?:https:\/\/)?api\.github\.com|https:\/\/[^/]+\/api(?:\/v3|(?=\/graphql))|\$\{?GITHUB_API_URL\}?)\//;

export interface ApiCall {
  method: string;
  /** Such as `repos/owner/name`. */
  endpoint: string;
  /** All that it sends. */
  body: string;
  field(name: string): string | undefined;
}

function callTo(address: string, method: string, sent: string[]): ApiCall {
  const [path = '', query = ''] = address.replace(API_ROOT, '').split('?');
  const body = [...sent, query].join('\n');
  // A field is `name=value`, or a member of a JSON text.
  const field = (name: string) => new RegExp(`(?:^|[&"])${name}(?::?=|"\\s*:\\s*"?)([^"&,}\\s]*)`, 'm').exec(body)?.[1];
  return { method: method.toUpperCase(), endpoint: path.replace(/^\/|\/$/g, ''), body, field };
}

/** A call to GitHub's API, through `gh api` or an HTTP client. */
export function apiCall(command: SimpleCommand): ApiCall | undefined {
  const { program, args, input } = command;
  if (program === 'gh' && args[0]?.text === 'api') {
    const { operands, value, values, has } = readArguments(args, GH_API_VALUED);
    const method = value('-X', '--method')?.text ?? (has(...FIELD_FLAGS, '--input') ? 'POST' : 'GET');
    return callTo(operands[1]?.text ?? '', method, [...textsOf(values(...FIELD_FLAGS)), input]);
  }
  const request = requestOf(command);
  const address = request?.addresses.find(({ text }) => API_ROOT.test(text));
  return request && address && callTo(address.text, request.method, [...textsOf(request.data), input]);
}
