import type { ToolDefinition } from '../../protocol/tool';
import { fieldsOf } from '../fields';
import { type DescriptionReadings, readDescription } from './description';
import { type Effect, gravest, isHarm, type Reading, rankOf } from './effects';
import { type NameReadings, readName } from './name';
import { choicesOf, isSelector, isWeakSelector, readFields, readForm } from './shape';

/** A reading, and the part of the definition that it rests on. */
export type Evidence = Reading & { part: 'name' | 'title' | 'description' | 'input' | 'form' };

const from = (part: Evidence['part'], reading: Reading | undefined) => reading && { ...reading, part };
const changes = (effect: Effect | undefined) => effect !== undefined && rankOf(effect) >= rankOf('write');
const QUOTES = /quote|estimat|calculat|simulat|preview|valid|fee|rate|search|list|histor|filter/i;

/** Where a name can be read in two ways, the description chooses. Without its help, the likelier one stands. */
function settle({ likely, possible }: NameReadings, { lead }: DescriptionReadings): Reading | undefined {
  if (!possible) return likely;
  if (lead?.effect === 'read') return possible.effect === 'read' ? possible : likely;
  if (changes(lead?.effect))
    return isHarm(lead?.effect) || likely?.effect === 'read' ? gravest([likely, possible]) : likely;
  return likely ?? (lead ? undefined : possible);
}

/** What the words of a definition say. Each part can raise the finding of another, and none can lower it. */
function readWords(definition: ToolDefinition, hasChoices: boolean): Evidence | undefined {
  const description = readDescription(definition.description);
  const { lead, further, warning } = description;
  const name = from('name', settle(readName(definition.name), description));
  const title = from('title', settle(readName(definition.title ?? ''), description));
  const named = name && !isHarm(title?.effect) ? name : gravest([name, title]);
  // A description that lists what the choices do says nothing of the call that picks a harmless one.
  const told = [lead, further, warning].map((reading) =>
    hasChoices && reading && isHarm(reading.effect) ? { ...reading, effect: 'write' as const } : reading,
  );
  const grave = gravest(told.filter((reading) => changes(reading?.effect)));
  if (named?.effect === 'read') return from('description', grave) ?? named;
  if (!named) return from('description', grave ?? lead);
  if (named.effect === 'vague' && lead?.effect === 'read' && !grave) return from('description', lead);
  return gravest([named, from('description', grave)]);
}

/** The gravest thing that a definition says of its tool, or `undefined` if it says nothing that Hatchway knows. */
export function judge(definition: ToolDefinition): Evidence | undefined {
  const fields = fieldsOf(definition);
  const choices = fields
    .filter((field) => field.depth === 0 && isSelector(field.name))
    .flatMap((field) => choicesOf(field).map((choice) => ({ weak: isWeakSelector(field.name), ...readName(choice) })));
  const words = readWords(
    definition,
    choices.some(({ likely }) => isHarm(likely?.effect)),
  );
  if (isHarm(words?.effect)) return words;

  const { form } = definition;
  const formReading = from('form', form && readForm(form));
  if (isHarm(formReading?.effect)) return formReading;
  const reads = words?.effect === 'read';
  const facts = readFields(fields);
  if (reads ? facts.payee && !QUOTES.test(definition.name) : facts.payment || facts.card)
    return { effect: 'money', words: '', part: 'input' };
  if (!reads && facts.password) return { effect: 'access', words: '', part: 'input' };
  if (reads && choices.some(({ weak, likely }) => !weak && changes(likely?.effect)))
    return { effect: 'vague', words: '', part: 'input' };
  if (!form) return words;
  if (form.method !== 'get') return words && gravest([words, { effect: 'vague', words: '', part: 'form' }]);
  const searches = formReading?.effect === 'read' || form.fields.some(({ type }) => type === 'search');
  return words ?? (searches ? { effect: 'read', words: '', part: 'form' } : undefined);
}
