import type { AnyNode, Pattern } from 'acorn';
import { isObject } from '../../lib/files/json.ts';
import { load } from '../../lib/files/on-demand.ts';
import { MAX_COMMAND_LENGTH } from '../../lib/shell/parse.ts';

/** A `tools.name(input)` in a script. The parts of `input` that only running it would tell are undefined. */
export interface ScriptCall {
  name: string;
  input: unknown;
  /** It stands in a branch, which may not have been taken. */
  conditional?: boolean;
}

type Scope = Map<string, unknown>;

let acorn: typeof import('acorn') | undefined;

/** The tool calls of a code-mode script, read off its syntax tree. The script is never run. */
export function callsInScript(source: string): ScriptCall[] {
  // Loaded on first use, because most runs meet no such script.
  acorn ??= load('acorn') as typeof import('acorn');
  const walk = new ScriptWalk(source.length);
  try {
    if (source.length > MAX_COMMAND_LENGTH) return [];
    walk.visit(
      acorn.parse(source, { ecmaVersion: 'latest', allowAwaitOutsideFunction: true, allowReturnOutsideFunction: true }),
    );
  } catch {
    // A script that does not parse ran nothing, and one past the allowance keeps the calls found so far.
  }
  return walk.calls;
}

class ScriptWalk {
  readonly calls: ScriptCall[] = [];
  private readonly scope: Scope = new Map();
  /** Loops over literal lists are unrolled, and strings can be doubled. This keeps the work linear. */
  private allowance: number;
  private branches = 0;

  constructor(length: number) {
    this.allowance = 100_000 + 8 * length;
  }

  private spend(amount: number): void {
    this.allowance -= amount;
    if (this.allowance < 0) throw new RangeError('allowance');
  }

  visit(node: AnyNode): void {
    this.spend(1);
    if (node.type === 'VariableDeclarator' && node.init) {
      this.visit(node.init);
      this.bind(node.id, this.value(node.init));
    } else if (node.type === 'ForOfStatement' && node.left.type === 'VariableDeclaration') {
      this.repeat(node.right, node.left.declarations[0]?.id, node.body);
    } else if (node.type === 'CallExpression' && node.callee.type === 'MemberExpression') {
      const { object } = node.callee;
      const name = String(this.keyOf(node.callee.property, node.callee.computed));
      const [first] = node.arguments;
      const callback =
        first?.type === 'ArrowFunctionExpression' || first?.type === 'FunctionExpression' ? first : undefined;
      if (callback && /^(?:map|forEach|flatMap)$/.test(name)) this.repeat(object, callback.params[0], callback.body);
      else {
        this.children(node);
        if (object.type === 'Identifier' && object.name === 'tools')
          this.calls.push({ name, input: first ? this.value(first) : {}, conditional: this.branches > 0 });
      }
    } else {
      const branches = Number(
        /^(?:IfStatement|ConditionalExpression|LogicalExpression|SwitchCase|CatchClause)$/.test(node.type),
      );
      this.branches += branches;
      this.children(node);
      this.branches -= branches;
    }
  }

  private children(node: AnyNode): void {
    for (const child of Object.values(node).flat()) {
      if (isObject(child) && typeof child.type === 'string') this.visit(child as unknown as AnyNode);
    }
  }

  private repeat(list: AnyNode, variable: Pattern | undefined, body: AnyNode): void {
    this.visit(list);
    const items = this.value(list);
    for (const item of Array.isArray(items) ? items : [undefined]) {
      if (variable) this.bind(variable, item);
      this.visit(body);
    }
  }

  private bind(pattern: AnyNode | null, value: unknown): void {
    if (pattern?.type === 'Identifier') this.scope.set(pattern.name, value);
    else if (pattern?.type === 'ArrayPattern') {
      for (const [index, element] of pattern.elements.entries()) this.bind(element, member(value, index));
    } else if (pattern?.type === 'ObjectPattern') {
      for (const part of pattern.properties) {
        if (part.type === 'Property') this.bind(part.value, member(value, this.keyOf(part.key, part.computed)));
      }
    }
  }

  private keyOf(key: AnyNode, computed: boolean): unknown {
    return key.type === 'Identifier' && !computed ? key.name : this.value(key);
  }

  private joined(parts: unknown[]): string | undefined {
    if (!parts.every((part) => typeof part === 'string' || typeof part === 'number')) return undefined;
    this.spend(parts.reduce<number>((sum, part) => sum + String(part).length, 0));
    return parts.join('');
  }

  private value(node: AnyNode | null | undefined): unknown {
    this.spend(1);
    switch (node?.type) {
      case 'Literal':
        return node.value;
      case 'Identifier':
        return this.scope.get(node.name);
      case 'TemplateLiteral':
        return this.joined(
          node.quasis.flatMap((quasi, at) => [quasi.value.cooked, quasi.tail ? '' : this.value(node.expressions[at])]),
        );
      case 'TaggedTemplateExpression':
        return node.quasi.expressions.length === 0 ? node.quasi.quasis[0]?.value.raw : undefined;
      case 'BinaryExpression':
        return node.operator === '+' ? this.joined([this.value(node.left), this.value(node.right)]) : undefined;
      case 'ArrayExpression':
        return node.elements.map((element) => this.value(element));
      case 'MemberExpression':
        return member(this.value(node.object), this.keyOf(node.property, node.computed));
      case 'ObjectExpression':
        return Object.fromEntries(
          node.properties.flatMap((part) => {
            if (part.type === 'Property')
              return [[this.joined([this.keyOf(part.key, part.computed)]), this.value(part.value)]];
            const spread = this.value(part.argument);
            const entries = isObject(spread) ? Object.entries(spread) : [];
            this.spend(entries.length);
            return entries;
          }),
        );
      default:
        return undefined;
    }
  }
}

function member(value: unknown, key: unknown): unknown {
  const isKey = typeof key === 'string' || typeof key === 'number';
  return isKey && typeof value === 'object' && value !== null && Object.hasOwn(value, key)
    ? Reflect.get(value, key)
    : undefined;
}
