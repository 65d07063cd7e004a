import { isObject, type Json } from '../../protocol/json';
import type { ToolDefinition } from '../../protocol/tool';
import { fieldsOf } from '../fields';
import { type Effect, gravest, isHarm } from './effects';
import { entryOf } from './lexicon';
import { readName } from './name';
import { choicesOf, isSelector } from './shape';
import { is, wordsOf } from './words';

export const LONGEST_CHOICE = 128;

/** The value is a verb, and the tool's name may hold its object: `manage_payee({ action: "add" })`. */
export function effectOfChoice(choice: string, toolName: string): Effect | undefined {
  const alone = readName(choice);
  if (!alone.likely || alone.likely.effect === 'read') return alone.likely?.effect;
  const objects = wordsOf(toolName.slice(0, LONGEST_CHOICE), 'name').filter(
    ({ entry }) => !entry.verb || entry.changed || entry.created,
  );
  const isScratch = alone.likely.effect === 'deletion' && objects.some((word) => is(word, 'scratch'));
  const joined = readName(`${choice} ${objects.map(({ text }) => text).join(' ')}`).likely;
  return isScratch ? joined?.effect : gravest([alone.likely, joined])?.effect;
}

/** Setting a status does what the status says: `update_order({ status: "cancelled" })`. */
export function effectOfStatus(status: string): Effect | undefined {
  const word = status
    .toLowerCase()
    .replace(/^paid$/, 'pay')
    .replace(/^sent$/, 'send');
  const stems = [word, word.replace(/d$/, ''), word.replace(/ed$/, ''), word.replace(/(.)\1ed$/, '$1')];
  return stems.map((stem) => entryOf(stem)?.verb).find(isHarm);
}

type Selector = { name: string; choices: string[]; fallback: Effect | undefined };
const selectors = new WeakMap<ToolDefinition, Selector[]>();

function selectorsOf(definition: ToolDefinition): Selector[] {
  const found =
    selectors.get(definition) ??
    fieldsOf(definition)
      .filter((field) => field.depth === 0 && isSelector(field.name))
      .map((field) => {
        const choices = choicesOf(field);
        const taken = typeof field.schema.default === 'string' ? [field.schema.default] : choices;
        const effects = taken.map((choice) => effectOfChoice(choice, definition.name));
        return { name: field.name, choices, fallback: effects.find(isHarm) };
      });
  selectors.set(definition, found);
  return found;
}

/** A selector that is left out still selects: its default if the schema names one, else any of its choices. */
export function effectsOfOmitted(definition: ToolDefinition, input: Json): (Effect | undefined)[] {
  return selectorsOf(definition)
    .filter(({ name, choices }) => {
      const given = isObject(input) && Object.hasOwn(input, name) ? input[name] : undefined;
      return typeof given !== 'string' || (!choices.includes(given) && !readName(given).likely);
    })
    .map(({ fallback }) => fallback);
}

/** Switches such as `{ permanent: true }` or `{ send_email: true }`, by what they turn on. */
export function effectsOfSwitches(input: Json, reads: boolean): (Effect | undefined)[] {
  const switches = isObject(input)
    ? Object.keys(input).filter((key) => input[key] === true || input[key] === 'true')
    : [];
  return switches.map((key) => {
    if (!reads && /^(?:permanent(?:ly)?|hard_?delete)$/i.test(key)) return 'irreversible';
    const [first, ...rest] = wordsOf(key.slice(0, LONGEST_CHOICE), 'name');
    // To a search, `{ refund: true }` is a filter.
    const isCommand = first?.form === 'plain' && (!first.entry.alsoNoun || (rest.length === 0 && !reads));
    return isCommand && isHarm(first.entry.verb) ? readName(key).likely?.effect : undefined;
  });
}
