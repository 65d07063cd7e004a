import { recallSites, siteOf } from '../../protocol/site';
import type { Sealed } from '../../store/sealed';
import type { Documents } from './documents';

const NAME = 'sites of documents';

/**
 * Hands the sites of the connected documents on to the next worker, because the public suffix list is slow to load.
 * Gives a function that drops those of documents that have gone.
 */
export function handOnSites(sealed: Sealed, documents: Documents): () => void {
  recallSites(sealed.take<[string, string][]>(NAME)[0] ?? []);
  const origins = () => new Set(documents.all().flatMap(({ place }) => [place.origin, place.topOrigin]));
  const save = () => sealed.saveSoon(NAME, () => [...origins()].map((origin) => [origin, siteOf(origin)]));
  documents.onChange(save);
  return save;
}
