// Where a command runs: its folder, its variables, and where its input and output go.
import type { Redirection } from 'unbash';
import type { SimpleCommand, Word } from './command.ts';
import { isRooted, resolvePath } from './paths.ts';
import { fullText, MAX_VALUE_LENGTH, type Values, wordValue } from './words.ts';

/** An assignment copies them all, so that a subshell need not. */
export const MAX_VARIABLES = 64;

/** What `cd` and assignments change. A subshell works on a copy. */
export interface Scope extends Values {
  previous: string;
  exported: SimpleCommand['env'];
}

export interface Place extends Pick<SimpleCommand, 'piped' | 'captured' | 'background' | 'writes' | 'reads' | 'input'> {
  source: string;
  scope: Scope;
}

export function changeDir(scope: Scope, target: Word | undefined): void {
  const from = scope.dir;
  if (target?.text === '-') scope.dir = scope.previous;
  else scope.dir = !target || target.dynamic ? '.' : resolvePath(from, target.text);
  if (scope.dir.length > MAX_VALUE_LENGTH) scope.dir = '.';
  scope.previous = from;
  if (scope.lookUp) assign(scope, 'OLDPWD', { text: from, dynamic: !isRooted(from) });
  assign(scope, 'PWD', { text: scope.dir, dynamic: !isRooted(scope.dir) });
}

/** A value that is dynamic itself is kept only for a caller that wants expansions looked up. */
export function assign(scope: Scope, name: string, value: Word | undefined): void {
  const { lookUp } = scope;
  const variables = new Map(scope.variables);
  scope.variables = variables;
  const fits = value && fullText(value).length <= MAX_VALUE_LENGTH && variables.size < MAX_VARIABLES;
  if (fits && (lookUp || !value.dynamic)) variables.set(name, value);
  else variables.delete(name);
}

// These two name each field. Spread copies get shapes of their own, on which V8 is several times slower.

function copyOf({ source, scope, piped, captured, background, writes, reads, input }: Place): Place {
  return { source, scope, piped, captured, background, writes, reads, input };
}

export function inSubshell(place: Place): Place {
  const { dir, previous, variables, exported, lookUp } = place.scope;
  const inner = copyOf(place);
  inner.scope = { dir, previous, variables, exported, lookUp };
  return inner;
}

export function withSource(place: Place, source: string): Place {
  if (source === place.source) return place;
  const inner = copyOf(place);
  inner.source = source;
  return inner;
}

export function redirected(place: Place, redirects: readonly Redirection[]): Place {
  if (redirects.length === 0) return place;
  const result = copyOf(place);
  result.writes = place.writes.slice();
  result.reads = place.reads.slice();
  for (const redirect of redirects) {
    if (redirect.type === 'HereDoc') {
      result.input += redirect.body.text;
      continue;
    }
    const target = redirect.target ? wordValue(redirect.target, place.scope).text : '';
    if (redirect.type === 'HereString') result.input += target;
    else if (redirect.operator === '<') result.reads.push(resolvePath(place.scope.dir, target));
    else if (!/^(?:\d+|-|\/dev\/(?:std\w+|tty))$/.test(target)) {
      const { descriptor } = redirect;
      result.captured ||= !descriptor || (descriptor.type === 'FileDescriptor' && descriptor.value === 1);
      if (target !== '/dev/null') result.writes.push(resolvePath(place.scope.dir, target));
    }
  }
  return result;
}
