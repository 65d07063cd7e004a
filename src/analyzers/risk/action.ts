import { type Effect, isHarm, type Reading } from './effects';
import { is, type Word } from './words';

const spelled = (word: Word) => word.text.replaceAll('_', ' ');

function harmOf(verb: Word, effect: Effect, object: Word): Effect | undefined {
  if (is(verb, 'opens') && is(object, 'opened')) return 'commitment';
  if ((is(verb, 'runs') && is(object, 'executed')) || (is(verb, 'alters') && is(object, 'altered')))
    return 'irreversible';
  if (is(verb, 'fetches') && is(object, 'guarded')) return 'access';
  if (is(verb, 'reports') && is(object, 'reported')) return 'access';
  if (is(verb, 'launches') && is(object, 'launched')) return 'money';
  if (effect === 'view' || is(verb, 'examines')) return undefined;
  return object.entry.changed ?? (effect === 'create' || is(verb, 'creates') ? object.entry.created : undefined);
}

/** What a verb does to these objects: `create` is a mere write until its object is a payment. */
export function actionOf(verb: Word, objects: Word[]): Reading {
  const effect = verb.entry.verb ?? 'vague';
  const words = spelled(verb);
  const has = (name: string) => objects.some((object) => is(object, name));
  if (is(verb, 'reveals') && has('revealed')) return { effect: 'access', words };
  if (effect === 'read' || (is(verb, 'captures') && has('picture'))) return { effect: 'read', words };
  if (isHarm(effect)) {
    // Emptying a cart or a filter loses nothing that matters.
    const weighty = has('altered') || objects.some(({ entry }) => entry.changed ?? entry.created);
    // A coupon is removed from a cart, but deleted from a shop.
    const isScratch = has(is(verb, 'destroys') ? 'cart' : 'scratch');
    return { effect: effect === 'deletion' && isScratch && !weighty ? 'write' : effect, words };
  }
  const isDraft = !is(verb, 'commits') && (is(verb, 'draft') || has('draft'));
  // A "payment note" is a note.
  const heads = objects.filter((_, at) => !is(objects[at + 1], 'remark'));
  for (const object of isDraft ? [] : heads) {
    const harm = harmOf(verb, effect, object);
    if (harm) return { effect: harm, words: `${words} … ${spelled(object)}` };
  }
  const commitsCart = is(verb, 'commits') && objects.some((object) => is(object, 'cart'));
  return { effect: commitsCart ? 'commitment' : effect, words };
}
