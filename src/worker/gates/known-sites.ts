import { recallSites, siteOf } from '../../protocol/site';
import type { Sealed } from '../../store/sealed';
import type { Documents, GateDocument } from './documents';

const NAME = 'sites of documents';

const originsOf = ({ place }: GateDocument) => [place.origin, place.topOrigin];

/**
 * Hands the sites of the connected documents on to the next worker, because the public suffix list is slow to load.
 * Gives a function that drops those of documents that have gone.
 */
export function handOnSites(sealed: Sealed, documents: Documents): () => void {
  const handedOn = sealed.take<[string, string][]>(NAME)[0] ?? [];
  recallSites(handedOn);
  let saved = new Set(handedOn.map(([origin]) => origin));

  function save(): void {
    saved = new Set(documents.all().flatMap(originsOf));
    sealed.saveSoon(NAME, () => [...saved].map((origin) => [origin, siteOf(origin)]));
  }
  documents.onChange((document) => {
    if (document.closed || !originsOf(document).every((origin) => saved.has(origin))) save();
  });
  return save;
}
