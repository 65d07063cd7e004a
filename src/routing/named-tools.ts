import { LISTING_BYTES, listedBytes } from './budget';
import type { IndexedTool } from './catalog-index';

/** A name without what its spellings differ in. */
export const plainly = (name: string) => name.toLowerCase().replace(/[\s._-]/g, '');

const LOOKS_LIKE_A_NAME = /_|\w[.-]\w|[a-z][A-Z]/;

/** The tools that a query names, in its order, as far as they fit in an answer. */
export function namedIn(query: string, tools: IndexedTool[]): IndexedTool[] {
  const bySpelling = new Map<string, IndexedTool[]>();
  for (const tool of tools) bySpelling.set(plainly(tool.name), [...(bySpelling.get(plainly(tool.name)) ?? []), tool]);
  const words = query.match(/[\w.-]+/g) ?? [];
  const names = words.filter((word) => bySpelling.has(plainly(word)));
  // In a sentence, "search" is a verb and not the tool of that name.
  if (names.length < words.length && !names.some((name) => LOOKS_LIKE_A_NAME.test(name))) return [];
  const named = names.flatMap((word) => {
    const alike = bySpelling.get(plainly(word)) ?? [];
    return alike.find(({ name }) => name === word) ?? alike;
  });
  let room = LISTING_BYTES;
  return [...new Set(named)].filter((tool) => {
    room -= listedBytes(tool);
    return room >= 0;
  });
}
