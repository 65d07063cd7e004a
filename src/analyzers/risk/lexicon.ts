import type { Effect, Harm } from './effects';
import table from './lexicon-table';

/** All that the lexicon knows of one word. docs/analyzers.md explains the classes. */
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

export function entryOf(word: string): Entry | undefined {
  return Object.hasOwn(table.places, word) ? table.entries[table.places[word] ?? -1] : undefined;
}
