import type { ToolDefinition } from '../../protocol/tool';
import type { DescriptionReadings } from './description';
import { changes, type Reading } from './effects';
import { stores } from './false-reads';
import { is, verbOf, type Word, wordsOf } from './words';

/*
 * A name may leave open what its tool does. These tell when the description settles it as the milder thing.
 */

/** The words up to the first preposition or "and": in a command, its verb and object. */
function headOf(sentence: string): Word[] {
  const words = wordsOf(sentence, 'prose');
  const end = words.findIndex((word) => is(word, 'preposition') || is(word, 'joiner'));
  return end < 0 ? words : words.slice(0, end);
}

/** A vague verb, as in `track_parcel` or `run_report`, described as only looking. */
export function onlyLooks(
  vague: Reading,
  { lead, opening }: DescriptionReadings,
  { name, description }: ToolDefinition,
): boolean {
  const verb = verbOf(vague);
  if (stores(vague, description)) return false;
  const head = headOf(opening);
  const asksWhether = /^\S+ (?:if|whether)\b/.test(opening);
  // One reports a figure to the caller, but a fault to the site.
  if (is(verb, 'reports') && lead?.words === verb?.text) return asksWhether || is(head.at(-1), 'facts');
  if (verb?.text === 'track' && (!lead || lead.words === 'track') && is(wordsOf(name, 'name').at(-1), 'tracked'))
    return true;
  if (!lead) return is(verb, 'examines') && is(head[0], 'question');
  if (lead.effect === 'read') return lead.words !== 'return' || is(verb, 'examines');
  if (lead.effect !== 'vague') return false;
  if (is(verb, 'fetches') || /\b[Rr]ead-only\b|\bSELECT\b/.test(opening)) return true;
  return is(verb, 'examines') && verb?.text !== 'report' && (asksWhether || is(head.at(-1), 'records'));
}

/** `start_booking`, described as going to a page. */
export function onlyOpens(name: Reading | undefined, { lead, opening }: DescriptionReadings): boolean {
  return is(verbOf(name), 'starts') && lead?.effect === 'view' && /\b(?:form|page|screen|dialog)\b/i.test(opening);
}

/** `remove_item` does not say from where, and its description may say that it is only the cart. */
export function onlyTidies(name: string, { lead }: DescriptionReadings): boolean {
  const [verb, ...objects] = wordsOf(name, 'name');
  const isOpen = verb?.entry.verb === 'deletion' && objects.length > 0 && objects.every((word) => is(word, 'generic'));
  return isOpen && lead?.effect === 'write' && verbOf(lead)?.entry.verb === 'deletion';
}

/** The description has no verb, and opens with the plural that ends the name: `deploy_logs`, "Logs of a build". */
export function onlyNames(name: string, { lead, opening }: DescriptionReadings): boolean {
  const [, noun] = /^(?:the )?([a-z]+s) (?:of|for|between|about)\b/.exec(opening.toLowerCase()) ?? [];
  const words = wordsOf(name, 'name');
  // "Files of the project to shred" describes the input of an unknown verb.
  if (lead || noun === undefined || / to /.test(opening) || words.at(-1)?.text !== noun) return false;
  const verbs = words.filter(({ entry }) => entry.verb);
  return is(words.at(-1), 'records')
    ? verbs.every(({ entry }) => entry.alsoNoun && entry.verb !== 'message' && entry.verb !== 'deletion')
    : verbs.length === 0 && words.every(({ entry }) => !entry.changed && !entry.created);
}

/** A description with no verb, such as "Information about this site". */
export function onlyInforms({ opening }: DescriptionReadings): boolean {
  const head = headOf(opening);
  const isInnocent = wordsOf(opening, 'prose').every(({ entry }) => !changes(entry.verb) && !entry.changed);
  // Romance languages put the main noun first: "Estado de un envío".
  if (is(head[0], 'facts') && is(head[1], 'of')) return isInnocent;
  return (
    isInnocent &&
    !head.slice(1).some((word) => is(word, 'article')) &&
    (is(head.at(-1), 'facts') || head[0]?.text === 'current')
  );
}
