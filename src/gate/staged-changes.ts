import { canonical } from '../protocol/canonical';
import { withoutClock } from '../protocol/clock-values';
import { forEachLeaf, type Json } from '../protocol/json';

/** What a site's `stage` hook said that a call would change, and when. */
export type StagedChanges = { changes: ({ field?: Json; before?: Json; after?: Json } | null)[]; at: number };

const startOf = ({ changes }: StagedChanges) =>
  canonical(changes.map((change) => canonical([change?.field, change?.before])).sort());

/** Each value that the call would leave, by its place. Several changes may name one field. */
function valuesAfter({ changes }: StagedChanges): Map<string, unknown> {
  const values = new Map<string, unknown>();
  for (const [index, change] of changes.entries()) {
    const nth = changes.slice(0, index).filter((other) => other?.field === change?.field).length;
    forEachLeaf(change?.after ?? null, (leaf, path) => values.set(canonical([change?.field, nth, path]), leaf));
  }
  return values;
}

function placesThatDiffer(a: StagedChanges, b: StagedChanges): string[] {
  const [ofA, ofB] = [valuesAfter(a), valuesAfter(b)];
  const differs = (place: string) =>
    ofA.get(place) !== ofB.get(place) && withoutClock(ofA.get(place), a.at) !== withoutClock(ofB.get(place), b.at);
  return [...new Set([...ofA.keys(), ...ofB.keys()])].filter(differs);
}

/** A new id excuses only its own word, and not the sum beside it in `Refund rf_81 of $118.50`. */
function differsOnlyInVolatileWords(place: string, copies: StagedChanges[]): boolean {
  const [reviewed = [], fresh = [], second = []] = copies.map((copy) =>
    String(withoutClock(valuesAfter(copy).get(place), copy.at)).split(/[\s"]+/),
  );
  return fresh.length !== second.length || fresh.every((word, at) => word !== second[at] || word === reviewed[at]);
}

/**
 * Whether a call that is staged again makes the changes that the person reviewed. The time of day does not count, nor
 * does a value that differs each time anyway, such as a new id: a second trial shows which those are.
 */
export async function isAsReviewed(
  reviewed: StagedChanges,
  trial: () => Promise<StagedChanges | undefined>,
): Promise<boolean> {
  const fresh = await trial();
  if (!fresh || startOf(fresh) !== startOf(reviewed)) return false;
  const changed = placesThatDiffer(reviewed, fresh);
  const second = changed.length ? await trial() : fresh;
  if (!second) return false;
  const volatile = new Set(placesThatDiffer(fresh, second));
  return changed.every((place) => volatile.has(place) && differsOnlyInVolatileWords(place, [reviewed, fresh, second]));
}
