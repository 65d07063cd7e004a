import { isObject, type Json, type JsonObject } from '../../protocol/json';
import { UNNAMED } from '../../protocol/operation';
import type { ToolDefinition } from '../../protocol/tool';
import { fieldsOf } from '../fields';
import { withoutInvisible } from '../hidden-characters';
import { nestedJsonReader } from '../texts';
import { type FieldRole, isBookkeeping, isDescriber, isDispatcher, mayRunOthers, roleOf } from './dispatchers';

/** `args` is `undefined` where the input offers more than one set of them. */
export type Named = { name: string; args: Json | undefined };

/** What the input of one tool says of other operations. */
export type Naming = {
  operations: Named[];
  /** Values such as that of `action`, which may be the name of an operation or only a choice. */
  choices: string[];
  /** The input without the operations and their arguments. */
  own: Json;
  /** The input holds nothing that the tool could act on but these operations, and its schema asks for them. */
  isPlain: boolean;
};

const NAME = /^[\p{L}\p{N}_$@][\p{L}\p{N}_$@.:/ -]{0,127}$/u;
/** A command may as well be a program of the computer, whose name says little of what it will do. */
const COMMAND = /^(?:command|cmd)/i;
const DEEPEST = 80;

/** As a lenient site would take it, so that spaces or invisible characters do not get past a rule. */
function nameOf(value: Json | undefined): string | undefined {
  const name = typeof value === 'string' && value.length < 1000 ? withoutInvisible(value).normalize('NFKC').trim() : '';
  return NAME.test(name) ? name : undefined;
}

function without(keys: string[], taken: string[]): string[] {
  const gone = new Set(taken);
  return keys.filter((key) => !gone.has(key));
}

const declared = new WeakMap<ToolDefinition, Set<string>>();

class Reader implements Omit<Naming, 'own'> {
  readonly operations: Named[] = [];
  readonly choices: string[] = [];
  isPlain = true;
  readonly #readNested = nestedJsonReader();
  readonly #roles = new Map<string, FieldRole | undefined>();
  readonly #dispatches: boolean;
  readonly #describes: boolean;
  readonly #runs: boolean;

  constructor(
    readonly definition: ToolDefinition,
    readonly isRegistered: (name: string) => boolean,
  ) {
    this.#dispatches = isDispatcher(definition.name);
    this.#describes = isDescriber(definition.name);
    this.#runs = mayRunOthers(definition.name);
  }

  #role(key: string): FieldRole | undefined {
    return (this.#roles.has(key) ? this.#roles : this.#roles.set(key, roleOf(key))).get(key);
  }

  #declares(key: string): boolean {
    const { definition } = this;
    const names = declared.get(definition) ?? new Set(fieldsOf(definition).map(({ name }) => name));
    declared.set(definition, names);
    return names.has(key) || (names.size === 0 && /invoke|dispatch|tool/i.test(definition.name));
  }

  #parsed(value: Json): Json {
    if (typeof value !== 'string') return value;
    return value.trim() === '{}' ? {} : (this.#readNested(value.padEnd(8), 0) ?? value);
  }

  /** The members of an object that name an operation. */
  #nameKeys(holder: JsonObject): string[] {
    const keys = Object.keys(holder).filter((key) => holder[key] !== null);
    const having = (...roles: FieldRole[]) => keys.filter((key) => roles.some((role) => role === this.#role(key)));
    const isKnown = (key: string) => this.isRegistered(nameOf(holder[key]) ?? '');
    const hasArguments = having('arguments').length > 0;
    if (!this.#dispatches) {
      const isCalled = (key: string) => nameOf(holder[key]) !== undefined && hasArguments && !COMMAND.test(key);
      const named = having('operation').filter((key) => (isKnown(key) && !this.#describes) || isCalled(key));
      const hasInput = having('arguments', 'other_arguments').length > 0;
      const isCall = (key: string) =>
        (isKnown(key) && hasInput) ||
        (!this.#describes && isCalled(key) && ('args' in holder || 'arguments' in holder));
      const told = this.#runs ? keys.filter((key) => isKnown(key) && !isBookkeeping(key)) : [];
      return [...new Set([...named, ...having('name').filter(isCall), ...told])];
    }
    // `{ function: { name, arguments } }` is read one level down, and a whole command line is no name.
    const named = having('operation').filter(
      (key) => !isObject(holder[key]) && (!COMMAND.test(key) || /^\S+$/.test(nameOf(holder[key]) ?? '')),
    );
    const isFlat = having('arguments', 'other_arguments').length === 0;
    const nameIsArgument = isFlat && named.some((key) => this.#declares(key));
    const certain = [...named, ...(nameIsArgument ? [] : having('name'))];
    const known = nameIsArgument ? [] : without(keys, certain).filter((key) => isKnown(key) && !isBookkeeping(key));
    if (certain.length > 0 || known.length > 0) return [...certain, ...known];
    const others = having('other_name').filter((key) => typeof holder[key] === 'string' && (isKnown(key) || !isFlat));
    return others.length > 1 ? others.filter((key) => key !== 'id' || isKnown(key)) : others;
  }

  #take(holder: JsonObject, nameKeys: string[], outerKey: string): void {
    const others = without(Object.keys(holder), nameKeys);
    const having = (role: FieldRole) => others.filter((key) => this.#role(key) === role && holder[key] !== null);
    const containers = [
      ...having('arguments'),
      ...having('other_arguments').filter((key) => typeof this.#parsed(holder[key] ?? null) === 'object'),
    ];
    const beside = Object.fromEntries(without(others, containers).map((key) => [key, holder[key] ?? null]));
    const inner = containers.map((key) => this.#parsed(holder[key] ?? null));
    const [first = {}] = inner;
    const sets = inner.filter(isObject);
    const merged = Object.fromEntries([beside, ...sets].flatMap(Object.entries));
    const isAmbiguous =
      sets.length > 1 &&
      Object.keys(Object.fromEntries(sets.flatMap(Object.entries))).length < sets.flatMap(Object.keys).length;
    const args =
      isAmbiguous || (inner.length > 1 && sets.length < inner.length) ? undefined : isObject(first) ? merged : first;
    for (const key of nameKeys) {
      for (const value of [holder[key]].flat()) {
        const name = nameOf(value) ?? UNNAMED;
        this.operations.push({ name, args });
        const isAskedFor = this.#declares(key) || this.#declares(outerKey);
        const isSure =
          this.isRegistered(name) ||
          (!COMMAND.test(key) &&
            (containers.length > 0 || key !== 'name' || !/^(?:call|run|use|do)$/i.test(this.definition.name)));
        this.isPlain &&= isAskedFor && isSure;
      }
    }
    for (const [key, value] of Object.entries(beside)) this.#notice(key, value);
  }

  #notice(key: string, value: Json): void {
    const isText = typeof value === 'string' || (typeof value === 'object' && value !== null);
    if (isText && this.isPlain && !isBookkeeping(key)) this.isPlain = false;
    const role = typeof value === 'string' && !this.#describes ? this.#role(key) : undefined;
    const mayName = role === 'operation' || role === 'list' || (this.#dispatches && role !== undefined);
    const name = mayName ? nameOf(value) : undefined;
    if (name) this.choices.push(name);
  }

  /** An item of a dispatcher's list: a bare name, `[name, args]`, or `{ name: args }`. */
  #shortForm(item: Json): Named | undefined {
    const [name, args = {}, ...more] = Array.isArray(item)
      ? item
      : isObject(item)
        ? Object.entries(item).flat()
        : [item];
    const read = nameOf(name);
    if (!read || more.length > 0 || typeof args !== 'object') return undefined;
    const isName = this.isRegistered(read) || (!this.#role(read) && !read.includes(' '));
    return isName ? { name: read, args } : undefined;
  }

  #readList(list: Json[], key: string, depth: number): Json {
    const ofCalls = this.#dispatches && this.#role(key) === 'list';
    const before = this.operations.length;
    const left = list.filter((item) => {
      const short = ofCalls && !COMMAND.test(key) ? this.#shortForm(item) : undefined;
      if (short) this.operations.push(short);
      this.isPlain &&= !short || this.#declares(key);
      return !short;
    });
    const own = left.flatMap((item) => {
      const count = this.operations.length;
      const rest = this.read(item, key, depth + 1);
      return this.operations.length > count ? [] : [rest];
    });
    // What stands among operations and names none may be one all the same.
    if (this.#dispatches && this.operations.length > before && own.length > 0)
      this.operations.push({ name: UNNAMED, args: undefined });
    return this.operations.length > before ? own : list;
  }

  /** Gives what is left of a value without its operations. */
  read(written: Json, key: string, depth: number): Json {
    const value = this.#parsed(written);
    if (typeof value !== 'object' || value === null) {
      this.#notice(key, value);
      return written;
    }
    if (depth > DEEPEST) {
      this.operations.push({ name: UNNAMED, args: undefined });
      return written;
    }
    if (Array.isArray(value)) return this.#readList(value, key, depth);
    const nameKeys = this.#nameKeys(value);
    if (nameKeys.length > 0) {
      this.#take(value, nameKeys, key);
      return null;
    }
    return Object.fromEntries(
      Object.entries(value).map(([name, member]) => {
        if (!this.#dispatches || !isObject(member) || !this.isRegistered(name))
          return [name, this.read(member, name, depth + 1)];
        this.operations.push({ name, args: member });
        this.isPlain &&= this.#declares(key) || this.#declares(name);
        return [name, null];
      }),
    );
  }
}

/** The operations that an input names directly. Those that their arguments name in turn are left to the caller. */
export function operationsNamed(
  definition: ToolDefinition,
  input: Json,
  isRegistered: (name: string) => boolean,
): Naming {
  const reader = new Reader(definition, isRegistered);
  const rest = reader.read(input, '', 0);
  const { operations, choices, isPlain } = reader;
  return { operations, choices, own: operations.length > 0 ? rest : input, isPlain };
}
