import type { FormShape, ToolDefinition } from '../../protocol/tool';
import { type Field, fieldsOf } from '../fields';
import { changes, type Effect, type Evidence, from, gravest, isHarm } from './effects';
import { readName } from './name';
import { choicesOf, isSelector, isWeakSelector, readFields, readForm } from './shape';
import { readWording } from './wording';

/** Reading tools that rightly take an amount and a payee. */
const QUOTES = /quote|estimat|calculat|simulat|preview|valid|fee|rate|search|find|list|histor|filter/i;

const by = (part: Evidence['part'], effect: Effect): Evidence => ({ effect, words: '', part });

function harmInFields(fields: Field[], name: string, reads: boolean): Evidence | undefined {
  const facts = readFields(fields);
  if (reads) return facts.payee && !QUOTES.test(name) ? by('input', 'money') : undefined;
  if (facts.payment || facts.card) return by('input', 'money');
  return facts.password ? by('input', 'access') : undefined;
}

function withForm(words: Evidence | undefined, form: FormShape): Evidence | undefined {
  const shown = from('form', readForm(form));
  if (isHarm(shown?.effect)) return shown;
  // A POST is never taken for a read, but says too little to settle a tool that is otherwise unknown.
  if (form.method !== 'get') return words && gravest([words, by('form', 'vague')]);
  const searches = shown?.effect === 'read' || form.fields.some(({ type }) => type === 'search');
  return words ?? (searches ? by('form', 'read') : undefined);
}

/** The gravest thing that a definition says of its tool, or `undefined` if it says nothing that Hatchway knows. */
export function judge(definition: ToolDefinition): Evidence | undefined {
  const fields = fieldsOf(definition);
  const choices = fields
    .filter((field) => field.depth === 0 && isSelector(field.name))
    .flatMap((field) => choicesOf(field).map((choice) => ({ field: field.name, ...readName(choice).likely })));
  const hasChoices = choices.some(({ effect }) => isHarm(effect)) && choices.some(({ effect }) => !changes(effect));
  const words = readWording(definition, fields.length > 0, hasChoices);
  if (isHarm(words?.effect)) return words;
  const reads = words?.effect === 'read';
  const harm = harmInFields(fields, definition.name, reads);
  if (harm) return harm;
  const mayChange = reads && choices.some(({ field, effect }) => !isWeakSelector(field) && changes(effect));
  const found = mayChange ? by('input', 'vague') : words;
  return definition.form ? withForm(found, definition.form) : found;
}
