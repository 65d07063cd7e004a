import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** One meaning of a word. `uses` is how often WordNet's tagged texts use the word in this meaning. */
export type Sense = { synonyms: string[]; definition: string; uses: number; order: number };

/** The data file for each part-of-speech digit of a sense key. */
const PARTS = ['', 'noun', 'verb', 'adj', 'adv', 'adj'];

export function readSenses(folder: string): Map<string, Sense[]> {
  const lines = (file: string) => readFileSync(join(folder, file), 'latin1').trimEnd().split('\n');
  const synsets = new Map<string, string>();
  for (const part of new Set(PARTS.slice(1))) {
    for (const line of lines(`data.${part}`)) synsets.set(`${part} ${line.slice(0, 8)}`, line);
  }

  const senses = new Map<string, Sense[]>();
  for (const line of lines('index.sense')) {
    const [, word, part, offset, order, uses] = /^([a-z]+)%(\d)\S* (\d+) (\d+) (\d+)/.exec(line) ?? [];
    const synset = synsets.get(`${PARTS[Number(part)]} ${offset}`);
    if (!word || !synset) continue;
    senses.set(word, [
      ...(senses.get(word) ?? []),
      { ...parseSynset(synset), uses: Number(uses), order: Number(order) },
    ]);
  }
  return senses;
}

function parseSynset(line: string): Pick<Sense, 'synonyms' | 'definition'> {
  const [head = '', gloss = ''] = line.split(' | ');
  const [, , , count = '0', ...rest] = head.split(' ');
  // Each synonym is followed by a number, and the definition by examples in quotes.
  const synonyms = rest.slice(0, Number.parseInt(count, 16) * 2).filter((_, at) => at % 2 === 0);
  return { synonyms, definition: gloss.split('"')[0] ?? '' };
}
