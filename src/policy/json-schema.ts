import { z } from 'zod';
import { rulesetSchema } from './ruleset-schema';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** The published schema, `rules/ruleset.schema.json`. The file reader also learns its field names from it. */
export function rulesetJsonSchema(): JsonSchema {
  return { ...z.toJSONSchema(rulesetSchema, { io: 'input' }), title: 'Hatchway ruleset' };
}
