import { isObject } from '../protocol/json';
import { FileFault, quoted, walk } from './file-syntax';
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

/** An object or a list being read. Where none belongs it has no `vocabulary`, and stays empty for the schema to refuse. */
type Open = { value: Record<string, unknown> | unknown[]; vocabulary: Vocabulary | undefined };

/** The file's value, with field names and fixed words in their own spelling. Free text is left alone. */
export function respelled(text: string, ruleset: Vocabulary): unknown {
  const file: unknown[] = [];
  const open: Open[] = [{ value: file, vocabulary: { ...emptyVocabulary(), items: ruleset } }];
  walk(text, {
    field(name, offset) {
      const { value = {}, vocabulary } = open.at(-1) ?? {};
      if (!vocabulary) return;
      const field = vocabulary.fields.get(folded(name));
      if (!field) {
        const known = [...vocabulary.fields.values()].map(({ name }) => name).join(', ');
        throw new FileFault(offset, `Unknown field ${quoted(name)}. The fields here are ${known}`);
      }
      if (Object.hasOwn(value, field.name)) throw new FileFault(offset, `The field "${field.name}" is given twice`);
    },
    value(written, key) {
      const { value: holder, vocabulary } = open.at(-1) ?? {};
      const field = typeof key === 'string' ? vocabulary?.fields.get(folded(key)) : undefined;
      const inside = field?.inside ?? vocabulary?.items;
      const value =
        typeof written === 'string' && inside?.words.size ? (inside.words.get(folded(written)) ?? written) : written;
      if (Array.isArray(holder)) {
        if (vocabulary) holder.push(value);
      } else if (holder && field) holder[field.name] = value;
      if (Array.isArray(value)) open.push({ value, vocabulary: inside?.items && inside });
      else if (isObject(value)) open.push({ value, vocabulary: inside?.fields.size ? inside : undefined });
    },
    close: () => open.pop(),
  });
  return file[0];
}
