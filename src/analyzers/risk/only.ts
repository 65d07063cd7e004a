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
export function onlyLooks(vague: Reading, { lead, opening }: DescriptionReadings, description: string): boolean {
  const verb = verbOf(vague);
  if (stores(vague, description)) return false;
  if (lead?.effect === 'read') return lead.words !== 'return' || is(verb, 'examines');
  if (lead?.effect !== 'vague') return false;
  if (is(verb, 'fetches') || /\b[Rr]ead-only\b|\bSELECT\b/.test(opening)) return true;
  const asksWhether = /^\S+ (?:if|whether)\b/.test(opening);
  return is(verb, 'examines') && verb?.text !== 'report' && (asksWhether || is(headOf(opening).at(-1), 'records'));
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

/** A description with no verb, such as "Information about this site". */
export function onlyInforms({ opening }: DescriptionReadings): boolean {
  const head = headOf(opening);
  const isInnocent = wordsOf(opening, 'prose').every(({ entry }) => !changes(entry.verb) && !entry.changed);
  return (
    isInnocent &&
    !head.slice(1).some((word) => is(word, 'article')) &&
    (is(head.at(-1), 'facts') || head[0]?.text === 'current')
  );
}
