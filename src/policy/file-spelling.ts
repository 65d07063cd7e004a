import type { Node } from 'jsonc-parser';
import { FileFault, quoted } from './file-syntax';
import type { JsonSchema } from './json-schema';

/** The names that may stand at one place in a ruleset, each under its folded spelling. */
export type Vocabulary = {
  fields: Map<string, { name: string; inside: Vocabulary }>;
  words: Map<string, string>;
  items?: Vocabulary;
};

/** `minConfidence`, `MIN_CONFIDENCE` and `min-confidence` are one name. */
export function folded(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}

function emptyVocabulary(): Vocabulary {
  return { fields: new Map(), words: new Map() };
}

/** The branches of a union share one vocabulary; which branch fits is for the ruleset's schema to say. */
export function vocabularyOf(schema: JsonSchema | boolean, into = emptyVocabulary()): Vocabulary {
  if (typeof schema === 'boolean') return into;
  for (const word of schema.enum ?? [schema.const]) {
    if (typeof word === 'string') into.words.set(folded(word), word);
  }
  for (const [name, field] of Object.entries(schema.properties ?? {})) {
    into.fields.set(folded(name), { name, inside: vocabularyOf(field, into.fields.get(folded(name))?.inside) });
  }
  for (const item of [schema.items ?? []].flat()) into.items = vocabularyOf(item, into.items);
  for (const branch of schema.oneOf ?? schema.anyOf ?? []) vocabularyOf(branch, into);
  return into;
}

function respelledObject(properties: Node[], { fields }: Vocabulary): Record<string, unknown> {
  const object: Record<string, unknown> = {};
  for (const { offset, children: [key, value] = [] } of properties) {
    const field = fields.get(folded(key?.value));
    if (!field) {
      const known = [...fields.values()].map(({ name }) => name).join(', ');
      throw new FileFault(offset, `Unknown field ${quoted(key?.value)}. The fields here are ${known}`);
    }
    if (Object.hasOwn(object, field.name)) throw new FileFault(offset, `The field "${field.name}" is given twice`);
    object[field.name] = value && respelled(value, field.inside);
  }
  return object;
}

/** The node's value, with field names and fixed words in their own spelling. Free text is left alone. */
export function respelled(node: Node, vocabulary = emptyVocabulary()): unknown {
  const { type, value, children = [] } = node;
  if (type === 'array') return children.map((child) => respelled(child, vocabulary.items));
  // An object where none belongs is left for the schema, which says what was expected.
  if (type === 'object') return vocabulary.fields.size > 0 ? respelledObject(children, vocabulary) : {};
  return type === 'string' && vocabulary.words.size > 0 ? (vocabulary.words.get(folded(value)) ?? value) : value;
}
