import { childPath, isObject, type Json, type JsonObject, valueAt } from '../protocol/json';
import type { Default } from '../protocol/operation';
import { parsedSchema } from './fields';

/** An input as the tool will take it. `input` is `undefined` where that is too much work to find out. */
export type Completed = { input: Json | undefined; defaults: Default[] };

const MOST_STEPS = 200_000;
const MOST_DEFAULTS = 20_000;
/** A default can hold an object whose schema refers back to that default. */
const DEEPEST = 70;

/** The steps taken so far. The operations of a batch share one count. */
export type Work = { steps: number };

class TooMuchWork extends Error {}

const isEmpty = (value: Json | undefined) => value === undefined || value === null;
const listOf = (value: Json | undefined) => (Array.isArray(value) ? value : []);
const own = (object: Json | undefined, key: string) =>
  isObject(object) && Object.hasOwn(object, key) ? object[key] : undefined;

/** Whether a branch of a union is for another kind of object, as its constants tell. */
function isForOther(branch: JsonObject, value: Json | undefined): boolean {
  return Object.entries(isObject(branch.properties) ? branch.properties : {}).some(([key, field]) => {
    const given = own(value, key);
    if (!isObject(field) || isEmpty(given)) return false;
    const allowed = field.const === undefined ? field.enum : [field.const];
    return Array.isArray(allowed) && allowed.length === 1 && allowed[0] !== given;
  });
}

class Filler {
  readonly defaults: Default[] = [];

  constructor(
    readonly root: Json,
    readonly work: Work,
  ) {}

  /** The schemas that speak for a value: these, those that they refer to, and the branches that may fit. */
  #expanded(schemas: (Json | undefined)[], value: Json | undefined): JsonObject[] {
    const found = new Set(schemas.filter(isObject));
    for (const schema of found) {
      const { $ref, allOf, anyOf, oneOf } = schema;
      const target = typeof $ref === 'string' && $ref.startsWith('#') ? valueAt(this.root, $ref.slice(1)) : undefined;
      const parts = [target, ...listOf(allOf), ...listOf(anyOf), ...listOf(oneOf), schema.then, schema.else];
      this.#spend(parts.length / 3);
      for (const part of parts) {
        if (!isObject(part)) continue;
        this.#spend(isObject(part.properties) ? Object.keys(part.properties).length : 0);
        if (!isForOther(part, value)) found.add(part);
      }
    }
    return [...found];
  }

  #spend(steps: number): void {
    this.work.steps += steps;
    if (this.work.steps > MOST_STEPS || this.defaults.length > MOST_DEFAULTS) throw new TooMuchWork();
  }

  #defaultOf(schemas: (Json | undefined)[], path: string): Json | undefined {
    const offered = this.#expanded(schemas, undefined).flatMap((schema) =>
      isEmpty(schema.default) || schema.default === '' ? [] : [schema.default ?? null],
    );
    // Where branches disagree, the site may take either, so the larger sum counts.
    const [value] = offered.sort((a, b) => (typeof a === 'number' && typeof b === 'number' ? b - a : 0));
    if (value !== undefined) this.defaults.push({ path, value });
    return value;
  }

  fill(given: (Json | undefined)[], value: Json, path: string, depth: number): Json {
    if (typeof value !== 'object' || value === null) return value;
    if (depth > DEEPEST) throw new TooMuchWork();
    const schemas = this.#expanded(given, value);
    if (schemas.length === 0) return value;
    if (Array.isArray(value)) {
      return value.map((item, at) => {
        const items = schemas.map(({ prefixItems, items }) => listOf(prefixItems)[at] ?? listOf(items)[at] ?? items);
        return this.fill(items, item, childPath(path, at), depth + 1);
      });
    }
    const named = schemas.flatMap(({ properties }) => (isObject(properties) ? Object.keys(properties) : []));
    this.#spend(named.length / 4);
    const entries = [...new Set([...Object.keys(value), ...named])].flatMap((key): [string, Json][] => {
      const fields = schemas.map((schema) => own(schema.properties, key) ?? schema.additionalProperties);
      const [written, at] = [own(value, key), childPath(path, key)];
      const member = written ?? this.#defaultOf(fields, at) ?? written;
      return member === undefined ? [] : [[key, this.fill(fields, member, at, depth + 1)]];
    });
    return Object.fromEntries(entries);
  }
}

/**
 * Fills in what a call leaves out, or gives as `null`: from the values that a form already holds, and from the defaults
 * of the schema. The call itself goes to the site unchanged. `prefilled` is `null` for a form that could not be read.
 */
export function withDefaults(
  source: Json | undefined,
  given: Json,
  prefilled: JsonObject | null = {},
  work: Work = { steps: 0 },
): Completed {
  if (prefilled === null) return { input: undefined, defaults: [] };
  const schema = parsedSchema(source) ?? null;
  const held = isObject(given) ? Object.entries(prefilled).filter(([key]) => own(given, key) === undefined) : [];
  const input = isObject(given) && held.length > 0 ? { ...given, ...Object.fromEntries(held) } : given;
  const filler = new Filler(schema, work);
  try {
    const filled = filler.fill([schema], input, '', 0);
    const defaults = [...held.map(([key, value]) => ({ path: childPath('', key), value })), ...filler.defaults];
    return { input: filler.defaults.length > 0 ? filled : input, defaults };
  } catch (error) {
    if (!(error instanceof TooMuchWork)) throw error;
    return { input: undefined, defaults: [] };
  }
}
