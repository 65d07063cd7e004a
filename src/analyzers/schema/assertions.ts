import { canonical } from '../../protocol/canonical';
import { isObject, type Json, type JsonObject } from '../../protocol/json';

import type { Spend } from './matcher';

const TYPES = new Map<Json, (value: Json) => boolean>([
  ['null', (value) => value === null],
  ['boolean', (value) => typeof value === 'boolean'],
  ['string', (value) => typeof value === 'string'],
  ['number', (value) => typeof value === 'number'],
  ['integer', Number.isInteger],
  ['array', Array.isArray],
  ['object', isObject],
]);

const DATE = String.raw`\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])`;
/** Forms give times without seconds or zone, so both are optional. */
const TIME = String.raw`(?:[01]\d|2[0-3]):[0-5]\d(?::[0-6]\d(?:\.\d+)?)?(?:z|[+-]\d\d:?\d\d)?`;
const FORMATS = new Map<Json | undefined, RegExp>([
  ['date', new RegExp(`^${DATE}$`)],
  ['time', new RegExp(`^${TIME}$`, 'i')],
  ['date-time', new RegExp(`^${DATE}[t ]${TIME}$`, 'i')],
  ['email', /^[^\s@]+@[^\s@]+$/],
  ['uri', /^[a-z][a-z\d+.-]*:\S*$/i],
  ['uuid', /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i],
]);

function textOf(value: Json, spend: Spend): string {
  const text = canonical(value);
  spend(1 + text.length / 8);
  return text;
}

function isAmong(value: Json, choices: Json[], spend: Spend): boolean {
  spend(choices.length / 8);
  if (typeof value !== 'object' || value === null) return choices.includes(value);
  const text = textOf(value, spend);
  return choices.some((choice) => typeof choice === 'object' && textOf(choice, spend) === text);
}

function outside(size: number, schema: JsonObject, least: string, most: string): string | undefined {
  const [low, high] = [schema[least], schema[most]];
  if (typeof low === 'number' && size < low) return least;
  return typeof high === 'number' && size > high ? most : undefined;
}

function brokenByNumber(value: number, schema: JsonObject): string | undefined {
  // Draft 4 writes an exclusive bound as a flag beside the bound.
  const above = schema.exclusiveMinimum === true ? schema.minimum : schema.exclusiveMinimum;
  const below = schema.exclusiveMaximum === true ? schema.maximum : schema.exclusiveMaximum;
  if (typeof above === 'number' && value <= above) return 'exclusiveMinimum';
  if (typeof below === 'number' && value >= below) return 'exclusiveMaximum';
  const times = typeof schema.multipleOf === 'number' && schema.multipleOf > 0 ? value / schema.multipleOf : 0;
  if (Math.abs(times - Math.round(times)) > 1e-9 + Math.abs(times) * 1e-15) return 'multipleOf';
  return outside(value, schema, 'minimum', 'maximum');
}

function brokenByString(value: string, schema: JsonObject, spend: Spend): string | undefined {
  const format = FORMATS.get(schema.format);
  if (!format && schema.minLength === undefined && schema.maxLength === undefined) return undefined;
  spend(value.length / 16);
  if (format?.test(value) === false) return 'format';
  return outside(value.replace(/[\ud800-\udbff][\udc00-\udfff]/g, '.').length, schema, 'minLength', 'maxLength');
}

/** The first keyword that the value breaks, of those that need no subschema or pattern. */
export function brokenAssertion(value: Json, schema: JsonObject, spend: Spend): string | undefined {
  if (value === null && schema.nullable === true) return undefined;
  if (schema.type !== undefined) {
    const types = Array.isArray(schema.type) ? schema.type : [schema.type];
    spend(types.length / 4);
    if (!types.some((type) => TYPES.get(type)?.(value) ?? true)) return 'type';
  }
  if (Array.isArray(schema.enum) && !isAmong(value, schema.enum, spend)) return 'enum';
  if (schema.const !== undefined && !isAmong(value, [schema.const], spend)) return 'const';
  if (typeof value === 'number') return brokenByNumber(value, schema);
  if (typeof value === 'string') return brokenByString(value, schema, spend);
  if (Array.isArray(value)) {
    const repeats =
      schema.uniqueItems === true && new Set(value.map((item) => textOf(item, spend))).size < value.length;
    return repeats ? 'uniqueItems' : outside(value.length, schema, 'minItems', 'maxItems');
  }
  if (!isObject(value) || (schema.minProperties ?? schema.maxProperties) === undefined) return undefined;
  const { length } = Object.keys(value);
  spend(length);
  return outside(length, schema, 'minProperties', 'maxProperties');
}
