import type { Effect, Harm } from './effects';
import table from './lexicon-table';

/** All that the lexicon knows of one word. rules/lexicon/README.md explains the classes. */
export type Entry = {
  verb?: Effect;
  /** The verb is a noun as well, like `order`. */
  alsoNoun?: boolean;
  /** The language of the verb, which decides where in a sentence it may stand. */
  language?: string;
  /** The harm in changing this thing at all, and in creating it. */
  changed?: Harm;
  created?: Harm;
  classes: string[];
};

/** Words with the same first letter share one line of text, which a waking worker reads far sooner than a map. */
export function entryOf(word: string): Entry | undefined {
  const line = table.lines[word.charAt(0)] ?? '';
  const at = line.indexOf(`\n${word}\t`);
  return at < 0 ? undefined : table.entries[Number.parseInt(line.slice(at + word.length + 2), 10)];
}
