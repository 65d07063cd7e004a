import { digestOfText } from '../protocol/digest';
import { childPath, isObject, type Json, type JsonObject, parseJson } from '../protocol/json';
import type { ToolDefinition } from '../protocol/tool';

export type Field = { name: string; path: string; depth: number; schema: JsonObject };

/** Keywords whose schemas describe the same place, or its items, without naming a field. */
const SUBSCHEMAS = ['items', 'prefixItems', 'additionalProperties', 'anyOf', 'oneOf', 'allOf', 'then', 'else'];
const MAPS = ['properties', 'patternProperties', '$defs', 'definitions', 'dependentSchemas'];
const LONGEST_PATH = 200;

/** Older browsers, and some catalogs, give a schema as a string of JSON. */
export function parsedSchema(schema: Json | undefined): Json | undefined {
  return typeof schema === 'string' ? (parseJson(schema) ?? schema) : schema;
}

/** Every input field that a definition names, at any depth. A `$ref` is not followed: its target is listed once. */
export function fieldsOf({ inputSchema, form }: ToolDefinition): Field[] {
  const fields: Field[] = [];
  const stack: [Json | undefined, string, number][] = [[parsedSchema(inputSchema), '', 0]];
  for (let next = stack.pop(); next; next = stack.pop()) {
    const [node, whole, depth] = next;
    const path = whole.length > LONGEST_PATH ? digestOfText(whole) : whole;
    if (Array.isArray(node)) for (const item of node) stack.push([item, path, depth]);
    if (!isObject(node)) continue;
    for (const keyword of SUBSCHEMAS) if (node[keyword]) stack.push([node[keyword], path, depth]);
    for (const keyword of MAPS) {
      const map = node[keyword];
      for (const [name, schema] of isObject(map) ? Object.entries(map) : []) {
        const isField = keyword === 'properties' || keyword === 'patternProperties';
        if (isField) fields.push({ name, path: childPath(path, name), depth, schema: isObject(schema) ? schema : {} });
        stack.push([schema, childPath(path, name), isField ? depth + 1 : depth]);
      }
    }
  }
  for (const { name, type } of form?.fields ?? []) {
    fields.push({ name, path: `${childPath('', name)}:${type}`, depth: 0, schema: {} });
  }
  return fields;
}
