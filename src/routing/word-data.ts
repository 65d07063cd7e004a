import { z } from 'zod';
import { parseJson } from '../protocol/json';
import { DIMENSIONS, normalize, type Vector } from './vectors';

/** Where the build puts the word data in the extension package. */
export const WORD_DATA_PATH = 'routing/words.bin';

const groupSchema = z.object({
  kind: z.enum(['read', 'change', 'thing']),
  /** Terms that can stand for each other. */
  words: z.array(z.string()),
  /** Terms and phrases that only point towards the words. A phrase is its terms, joined by spaces. */
  cues: z.array(z.string()),
});
export type WordGroup = z.infer<typeof groupSchema>;

const headerSchema = z.object({
  groups: z.array(groupSchema),
  /** Words that are dropped. */
  fillers: z.array(z.string()),
  /** Terms that fit almost any task. */
  vague: z.array(z.string()),
  /** The term of each vector, commonest first, joined by spaces. */
  vocabulary: z.string(),
});
type WordDataHeader = z.infer<typeof headerSchema>;

export type WordData = {
  /** The groups in which a term or phrase is a word or a cue. */
  groupsOf(term: string): readonly WordGroup[];
  /** The kinds of the groups in which a term is a word. */
  kindsOf(term: string): WordGroup['kind'][];
  isFiller(word: string): boolean;
  vectorOf(term: string): Vector | undefined;
  /** How much a term tells: from near 0 for the commonest and vaguest to 1 for a rare or unknown one. */
  weightOf(term: string): number;
};

const LENGTH_BYTES = 4;
/** The rank in the vocabulary at which a term weighs one half. */
const MIDDLING_RANK = 400;
const VAGUE_WEIGHT = 0.4;

/** The file is the header's length, the header as JSON, then one signed byte for each dimension of each term. */
export function encodeWordData(header: WordDataHeader, vectors: Uint8Array): Uint8Array<ArrayBuffer> {
  const text = new TextEncoder().encode(JSON.stringify(header));
  const bytes = new Uint8Array(LENGTH_BYTES + text.length + vectors.length);
  new DataView(bytes.buffer).setUint32(0, text.length, true);
  bytes.set(text, LENGTH_BYTES);
  bytes.set(vectors, LENGTH_BYTES + text.length);
  return bytes;
}

export function loadWordData(bytes: ArrayBuffer): WordData {
  const end = LENGTH_BYTES + (bytes.byteLength < LENGTH_BYTES ? 0 : new DataView(bytes).getUint32(0, true));
  const header = headerSchema.safeParse(parseJson(new TextDecoder().decode(bytes.slice(LENGTH_BYTES, end))));
  if (!header.success) throw new Error('The word data is damaged: its header cannot be read.');

  const vocabulary = header.data.vocabulary.split(' ');
  if (bytes.byteLength - end !== vocabulary.length * DIMENSIONS) {
    throw new Error('The word data is damaged: its vectors do not match its vocabulary.');
  }
  const ranks = new Map<string, number>();
  for (const [rank, term] of vocabulary.entries()) ranks.set(term, rank);
  const groups = groupsByTerm(header.data.groups);
  const fillers = new Set(header.data.fillers);
  const vague = new Set(header.data.vague);
  const groupsOf = (term: string) => groups.get(term) ?? [];

  return {
    groupsOf,
    kindsOf: (term) =>
      groupsOf(term)
        .filter(({ words }) => words.includes(term))
        .map(({ kind }) => kind),
    isFiller: (word) => fillers.has(word),
    vectorOf(term) {
      const rank = ranks.get(term);
      if (rank === undefined) return undefined;
      return normalize(new Float32Array(new Int8Array(bytes, end + rank * DIMENSIONS, DIMENSIONS)));
    },
    weightOf(term) {
      const rank = ranks.get(term);
      const rarity = rank === undefined ? 1 : (rank + 1) / (rank + 1 + MIDDLING_RANK);
      return vague.has(term) ? rarity * VAGUE_WEIGHT : rarity;
    },
  };
}

function groupsByTerm(groups: WordGroup[]): Map<string, WordGroup[]> {
  const byTerm = new Map<string, WordGroup[]>();
  for (const group of groups) {
    for (const term of new Set([...group.words, ...group.cues])) byTerm.set(term, [...(byTerm.get(term) ?? []), group]);
  }
  return byTerm;
}
