import { isObject, type Json } from '../protocol/json';
import type { Scan, Signal } from '../protocol/signals';
import { parsedSchema } from './fields';
import { Check, Unchecked } from './schema/check';
import { Patterns } from './schema/patterns';
import { loggablePath } from './signal-list';

/**
 * Gives the check of input against one tool's schema. Where the schema cannot be read, or checking would take too
 * long, the scan does not cover the signal.
 */
export function schemaChecker(source: Json | undefined): (input: Json, digest: string) => Scan {
  let compiled: { schema: Json; patterns: Patterns } | undefined;
  return (input, digest) => {
    compiled ??= { schema: parsedSchema(source) ?? true, patterns: new Patterns() };
    const { schema, patterns } = compiled;
    const check = new Check(schema, patterns);
    let complete = isObject(schema) || typeof schema === 'boolean';
    try {
      if (complete) check.run(input);
    } catch (error) {
      if (!(error instanceof Unchecked)) throw error;
      complete = false;
    }
    const signals = check.violations.map(
      ({ keyword, steps }): Signal => ({
        type: 'input.schema_violation',
        confidence: 1,
        kind: keyword,
        path: loggablePath(steps).path,
      }),
    );
    // One violation settles the question, however much was left unchecked.
    const settled = (complete && !check.skipped) || signals.length > 0;
    return { analyzer: 'schema', version: 1, digest, covers: settled ? ['input.schema_violation'] : [], signals };
  };
}
