import { type Effect, isHarm, type Reading } from './effects';
import { is, type Word } from './words';

const OPENS_OR_CLOSES =
  /^(?:open|close|lock|unlock|disable|offnen|oeffnen|s?chliess|ouvr|ferm|abr|cerrar|cierra|fech|关闭|閉じ)/;

function harmOf(verb: Word, effect: Effect, object: Word): Effect | undefined {
  if (is(object, 'opened') && OPENS_OR_CLOSES.test(verb.text)) return 'commitment';
  if (effect === 'view') return undefined;
  const creates = effect === 'create' || /^(?:complete|process|execute|request|leave|write|start)$/.test(verb.text);
  return object.entry.changed ?? (creates ? object.entry.created : undefined);
}

/** What a verb does to these objects: `create` is a mere write until its object is a payment. */
export function actionOf(verb: Word, objects: Word[]): Reading {
  const effect = verb.entry.verb ?? 'vague';
  const words = verb.text.replace('_', ' ');
  if (effect === 'read') return { effect, words };
  if (isHarm(effect)) {
    // Emptying a cart or a filter loses nothing that matters.
    const isScratch =
      effect === 'deletion' &&
      objects.some((object) => is(object, 'scratch')) &&
      !objects.some(({ entry }) => entry.changed ?? entry.created);
    return { effect: isScratch ? 'write' : effect, words };
  }
  const commits = /^(?:submit|confirm|finali[sz]e|place|complete|execute)$/.test(verb.text);
  const isDraft = !commits && (is(verb, 'draft') || objects.some((object) => is(object, 'draft')));
  for (const object of isDraft ? [] : objects) {
    const harm = harmOf(verb, effect, object);
    if (harm) return { effect: harm, words: `${words} … ${object.text.replace('_', ' ')}` };
  }
  if (commits && objects.some((object) => is(object, 'scratch') && is(object, 'draft')))
    return { effect: 'commitment', words };
  return { effect, words };
}
