// Edits a host's settings as text, so that comments, layout and other tools' hooks stay byte for byte.
import {
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import { UserError } from '../../lib/text/user-error.ts';
import { object, string } from '../../vendors/fields.ts';
import type { Installed, Liberty, Payload } from '../../vendors/host.ts';
import { roleOf } from './command.ts';

const entriesOf = (list: unknown) => (Array.isArray(list) ? list.map(object) : []);
const pathOf = ({ event, at: [group, hook] }: Installed) => ['hooks', event, group, 'hooks', hook];

export class Settings {
  /** `text` is without its BOM. */
  constructor(
    private readonly file: string,
    public text: string,
  ) {
    const errors: ParseError[] = [];
    const root = parseTree(text, errors, { allowTrailingComma: true });
    const [error] = errors;
    if (error) this.reject(error.offset, `it does not parse (${printParseErrorCode(error.error)})`);
    if (root?.type !== 'object') this.reject(0, 'it is not a JSON object');
    const hooks = this.node(['hooks']);
    if (hooks && hooks.type !== 'object') this.reject(hooks.offset, '"hooks" is not an object');
  }

  get value(): Payload {
    return getNodeValue(this.node([]) as Node);
  }

  installed(): Installed[] {
    return Object.entries(object(this.value.hooks)).flatMap(([event, groups]) =>
      entriesOf(groups).flatMap((group, at) =>
        entriesOf(group.hooks).flatMap((hook, index): Installed[] => {
          const command = string(hook.command);
          const role = roleOf(command);
          return role ? [{ event, command, isMixed: role === 'mixed', hook, group, at: [at, index] }] : [];
        }),
      ),
    );
  }

  /** Each thing in the text that plain JSON does not allow, with its line. */
  liberties(): [Liberty, line: number][] {
    const found: [Liberty, number][] = [];
    const scanner = createScanner(this.text);
    for (let comma = 0; scanner.getPosition() < this.text.length; ) {
      scanner.scan();
      const [token = '', line] = [this.text[scanner.getTokenOffset()], scanner.getTokenStartLine() + 1];
      if (token === '/') found.push(['comment', line]);
      else if (comma && /[\]}]/.test(token)) found.push(['trailing comma', comma]);
      if (/[^\s/]/.test(token)) comma = token === ',' ? line : 0;
    }
    return found;
  }

  /** Sets one field of a hook, and leaves its others as they are. */
  set(installed: Installed, key: string, value: string): void {
    const field = this.node([...pathOf(installed), key]);
    if (!field) this.append(this.node(pathOf(installed)) as Node, `"${key}": `, value);
    else
      this.text =
        this.text.slice(0, field.offset) + JSON.stringify(value) + this.text.slice(field.offset + field.length);
  }

  add(event: string, hook: object): void {
    const group = { hooks: [hook] };
    const [hooks, groups] = [this.node(['hooks']), this.node(['hooks', event])];
    if (groups && groups.type !== 'array') this.reject(groups.offset, `"hooks.${event}" is not a list`);
    if (groups) this.append(groups, '', group);
    else if (hooks) this.append(hooks, `"${event}": `, [group]);
    else this.append(this.node([]) as Node, '"hooks": ', { [event]: [group] });
  }

  /** Removes a hook, and whatever was there only to hold it. */
  remove(installed: Installed): void {
    const path = pathOf(installed);
    const alone = (length: number) => this.node(path.slice(0, length))?.children?.length === 1;
    const holder = (length: number) =>
      alone(length) && !wasEmptyBefore(this.text, this.node(path.slice(0, length)) as Node);
    const length = !alone(4) ? 5 : !holder(2) ? 3 : !holder(1) ? 2 : 1;
    const node = this.node(path.slice(0, length)) as Node;
    this.cut(node.parent?.type === 'property' ? node.parent : node);
  }

  private node(path: (string | number)[]): Node | undefined {
    const root = parseTree(this.text, [], { allowTrailingComma: true });
    return root && findNodeAtLocation(root, path);
  }

  /** Inserts directly after the last member or the opening bracket, which `cut` undoes exactly. */
  private append(container: Node, key: string, value: object | string): void {
    const last = container.children?.at(-1);
    const at = last ? last.offset + last.length : container.offset + 1;
    const unit = /^[ \t]+(?=")/m.exec(this.text)?.[0] ?? '  ';
    const newline = `${this.text.includes('\r\n') ? '\r\n' : '\n'}${unit.repeat(depthOf(container) + 1)}`;
    const member = key + JSON.stringify(value, null, unit).replaceAll('\n', newline);
    this.text = `${this.text.slice(0, at)}${last ? ',' : ''}${newline}${member}${this.text.slice(at)}`;
  }

  private cut(member: Node): void {
    const siblings = member.parent?.children ?? [];
    const previous = siblings[siblings.indexOf(member) - 1];
    let before = this.text.slice(0, member.offset);
    let after = this.text.slice(member.offset + member.length);
    // A line comment needs its newline, and may stand between the member and its comma.
    if (!/\/\/.*$/.test(before.trimEnd().slice(previous ? previous.offset + previous.length : member.parent?.offset)))
      before = before.trimEnd();
    const gap = /^((?:\s|\/\/.*|\/\*[\s\S]*?\*\/)*),/;
    if (previous) {
      const end = previous.offset + previous.length;
      before = before.slice(0, end) + before.slice(end).replace(gap, '$1');
    } else after = after.replace(gap, '$1');
    this.text = before + after;
  }

  private reject(offset: number, cause: string): never {
    const line = this.text.slice(0, offset).split('\n').length;
    throw new UserError(`${this.file}:${line}: ${cause}. Nothing was changed. Mend the file and run this again.`);
  }
}

const depthOf = ({ parent }: Node): number => (parent ? depthOf(parent) + (parent.type === 'property' ? 0 : 1) : 0);

/** A container that `add` wrote closes on a line of its own. One that it found as `[]` closes right after the member. */
const wasEmptyBefore = (text: string, { offset, length }: Node) =>
  /[\]}] *.$/.test(text.slice(offset, offset + length));
