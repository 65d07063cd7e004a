import type { ToolDefinition } from '../../protocol/tool';
import { type DescriptionReadings, readDescription } from './description';
import { changes, type Evidence, from, gravest, isHarm, type Reading } from './effects';
import { doesMoreThanRead } from './false-reads';
import { type NameReadings, readName } from './name';
import { onlyInforms, onlyLooks, onlyNames, onlyOpens, onlyTidies } from './only';
import { exportedAway, shownCredential, statedHarm } from './stated';
import { is, verbOf, wordsOf } from './words';

const READS: Evidence = { effect: 'read', words: '', part: 'description' };
/** Such an opening tells the occasion for a call, not what the call does. */
const OCCASION = /^(?:use|call)\b.{0,24}\b(?:when|if)\b/i;

/** Where a name can be read in two ways, the description chooses. Without its help, the likelier one stands. */
function settle({ likely, possible }: NameReadings, { lead }: DescriptionReadings): Reading | undefined {
  if (!possible) return likely;
  // Any tool returns something, so "Returns…" alone cannot make a name harmless that most likely is not.
  const isSure = lead?.words !== 'return' || !isHarm(likely?.effect);
  if (lead?.effect === 'read') return possible.effect === 'read' && isSure ? possible : likely;
  if (changes(lead?.effect))
    return isHarm(lead?.effect) || likely?.effect === 'read' ? gravest([likely, possible]) : likely;
  return likely ?? (lead ? undefined : possible);
}

function readNames(
  definition: ToolDefinition,
  description: DescriptionReadings,
  hasInput: boolean,
): Evidence | undefined {
  const { lead } = description;
  const settled = onlyNames(definition.name, description) ? READS : settle(readName(definition.name), description);
  const isMilder =
    isHarm(settled?.effect) &&
    ((!hasInput && onlyOpens(settled, description)) || onlyTidies(definition.name, description));
  const name = isMilder ? from('description', lead) : from('name', settled);
  const title = definition.title ? from('title', settle(readName(definition.title), description)) : undefined;
  if (!name || !title) return name ?? title;
  // A title is often a noun phrase, such as "Order tracker", or the name once more.
  const isNoun = name.effect === 'read' && lead?.effect === 'read' && verbOf(title)?.entry.alsoNoun;
  return isHarm(title.effect) && !isNoun && !isMilder ? gravest([name, title]) : name;
}

/** With no verb to go by, words about payments are taken at their nouns. */
function moneyNoun(part: Evidence['part'], text: string): Evidence | undefined {
  const noun = wordsOf(text.slice(0, 400), 'prose').find(({ entry }) => entry.changed === 'money');
  return noun && { effect: 'money', words: noun.text.replace('_', ' '), part };
}

function readVerbs(
  definition: ToolDefinition,
  description: DescriptionReadings,
  hasInput: boolean,
  hasChoices: boolean,
): Evidence | undefined {
  const { opening, lead, further, warning } = description;
  const named = readNames(definition, description, hasInput);
  const reads = named?.effect === 'read';
  const told = gravest([reads && OCCASION.test(opening) ? undefined : lead, further, warning]);
  // A description that lists what the choices do says nothing of the call that picks a harmless one.
  const meant = hasChoices && isHarm(told?.effect) ? { effect: 'write' as const, words: '' } : told;
  if (changes(meant?.effect))
    return gravest([named, from('description', meant), lead ? undefined : moneyNoun('description', opening)]);

  // German "gibt … zurück" returns a result or a payment, and only a name can tell which.
  const handedBack = !named && is(verbOf(lead), 'hands_back') ? moneyNoun('description', opening) : undefined;
  const found = handedBack ?? named ?? from('description', lead);
  if (found?.effect === 'read') {
    return doesMoreThanRead(definition, description) ? { ...READS, effect: 'vague' } : found;
  }
  if (found?.effect === 'vague' && onlyLooks(found, description, definition)) return READS;
  if (lead) return found;
  const money = moneyNoun('description', opening) ?? (found ? undefined : moneyNoun('name', definition.name));
  return gravest([found, money]) ?? (onlyInforms(description) ? READS : undefined);
}

/**
 * What the words of a definition say. Title and description can raise what a name says, never lower it.
 * `hasChoices` is whether a field such as `action` offers both a harmful choice and one that changes nothing.
 */
export function readWording(definition: ToolDefinition, hasInput: boolean, hasChoices: boolean): Evidence | undefined {
  const description = readDescription(definition.description);
  const found = readVerbs(definition, description, hasInput, hasChoices);
  if (isHarm(found?.effect)) return found;
  const stated =
    found?.effect === 'read'
      ? (shownCredential(description) ?? exportedAway(description))
      : statedHarm(definition.name, definition.description, description);
  return from('description', stated) ?? found;
}
