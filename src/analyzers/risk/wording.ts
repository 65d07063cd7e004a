import type { ToolDefinition } from '../../protocol/tool';
import { type DescriptionReadings, readDescription } from './description';
import { changes, type Evidence, from, gravest, isHarm, type Reading } from './effects';
import { type NameReadings, readName } from './name';
import { is, wordsOf } from './words';

const VAGUE: Reading = { effect: 'vague', words: '' };
/** Where a download or an export leaves something behind. */
const STORES =
  /\b(?:sav(?:e|es|ed|ing)|writes?|written|disk|local|director(?:y|ies)|job|asynchronous|e-?mail(?:s|ed)? it)\b/i;

/** Where a name can be read in two ways, the description chooses. Without its help, the likelier one stands. */
function settle({ likely, possible }: NameReadings, { lead }: DescriptionReadings): Reading | undefined {
  if (!possible) return likely;
  // Any tool returns something, so "Returns…" alone cannot make a name harmless that most likely is not.
  const isSure = lead?.words !== 'return' || possible.words !== '' || !isHarm(likely?.effect);
  if (lead?.effect === 'read') return possible.effect === 'read' && isSure ? possible : likely;
  if (changes(lead?.effect))
    return isHarm(lead?.effect) || likely?.effect === 'read' ? gravest([likely, possible]) : likely;
  return likely ?? (lead ? undefined : possible);
}

/** Whether a tool with a vague verb in its name, like `track_parcel`, is described as only looking. */
function onlyLooks(verb: string, { lead, opening }: DescriptionReadings, description: string): boolean {
  const [word] = wordsOf(verb, 'prose');
  if (is(word, 'fetches') && STORES.test(description)) return false;
  if (lead?.effect === 'read') return lead.words !== 'return' || is(word, 'examines');
  if (!is(word, 'examines') || lead?.effect !== 'vague') return false;
  const words = wordsOf(opening, 'prose');
  return is(word, 'fetches') || words.some((other) => is(other, 'facts') || /^(?:if|whether)$/.test(other.text));
}

/** `start_booking` with no input, described as going to a page, only opens that page. */
function onlyOpens(name: Reading | undefined, { lead, opening }: DescriptionReadings): boolean {
  return (
    is(wordsOf(name?.words ?? '', 'prose')[0], 'starts') &&
    lead?.effect === 'view' &&
    /\b(?:form|page|screen|dialog)\b/i.test(opening)
  );
}

/** `remove_item` does not say from where, and its description may say that it is only the cart. */
function onlyTidies(name: string, { lead }: DescriptionReadings): boolean {
  const [verb, ...objects] = wordsOf(name, 'name');
  const isOpen = verb?.entry.verb === 'deletion' && objects.length > 0 && objects.every((word) => is(word, 'generic'));
  return isOpen && lead?.effect === 'write' && wordsOf(lead.words, 'prose')[0]?.entry.verb === 'deletion';
}

/** With no verb to go by, a description that speaks of payments is taken at its nouns. */
function moneyNoun({ lead, opening }: DescriptionReadings): Reading | undefined {
  const noun = lead ? undefined : wordsOf(opening, 'prose').find(({ entry }) => entry.changed === 'money');
  return noun && { effect: 'money', words: noun.text.replace('_', ' ') };
}

/**
 * What the words of a definition say. Title and description can raise what the name says, never lower it.
 * `hasChoices` is whether a field such as `action` offers a harmful choice.
 */
export function readWording(definition: ToolDefinition, hasInput: boolean, hasChoices: boolean): Evidence | undefined {
  const description = readDescription(definition.description);
  const { lead, further, warning } = description;
  const settled = settle(readName(definition.name), description);
  const isMilder =
    isHarm(settled?.effect) &&
    ((!hasInput && onlyOpens(settled, description)) || onlyTidies(definition.name, description));
  const name = isMilder ? from('description', lead) : from('name', settled);
  const title = definition.title ? from('title', settle(readName(definition.title), description)) : undefined;
  // Titles are often noun phrases, such as "Order tracker", which the description then shows to be harmless.
  const isTitleMoot =
    name &&
    (!isHarm(title?.effect) ||
      (name.effect === 'read' && lead?.effect === 'read' && wordsOf(title.words, 'prose')[0]?.entry.alsoNoun));
  const named = isTitleMoot ? name : gravest([name, title]);
  // A description that lists what the choices do says nothing of the call that picks a harmless one.
  const told = [lead, further, warning].map((reading) =>
    hasChoices && reading && isHarm(reading.effect) ? { effect: 'write' as const, words: '' } : reading,
  );
  const grave = from('description', gravest(told.filter((reading) => changes(reading?.effect))));
  if (!named)
    return (
      grave ??
      from(
        'description',
        lead && onlyLooks(lead.words, description, definition.description) ? { ...lead, effect: 'read' } : lead,
      )
    );
  if (named.effect === 'read') {
    return (
      grave ??
      (is(wordsOf(lead?.words ?? '', 'prose')[0], 'fetches') && STORES.test(definition.description)
        ? from('description', VAGUE)
        : named)
    );
  }
  if (named.effect === 'vague' && !grave && onlyLooks(named.words, description, definition.description)) {
    return { effect: 'read', words: '', part: 'description' };
  }
  return gravest([named, grave, from('description', moneyNoun(description))]);
}
