import de from '../../../rules/lexicon/de.json';
import en from '../../../rules/lexicon/en.json';
import es from '../../../rules/lexicon/es.json';
import fr from '../../../rules/lexicon/fr.json';
import ja from '../../../rules/lexicon/ja.json';
import pt from '../../../rules/lexicon/pt.json';
import zh from '../../../rules/lexicon/zh.json';
import { EFFECTS, type Effect, HARMS, type Harm, rankOf } from './effects';

const LANGUAGES: Record<string, Record<string, string[]>> = { en, de, fr, es, pt, zh, ja };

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
  classes: Set<string>;
};

/** Names are ASCII, so `löschen` arrives as `loeschen` or `loschen`. */
export function folded(text: string): string {
  if (!/[\u00c0-\u036f\uff01-\uff5e]/.test(text)) return text;
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .replaceAll('ß', 'ss')
    .normalize('NFC');
}

const UMLAUTS: Record<string, string> = { ä: 'ae', ö: 'oe', ü: 'ue' };

/** The forms in which a description gives an infinitive's meaning. Many are nouns as well, like `reserva`. */
function conjugated(verb: string, language: string): string[] {
  const stem = verb.slice(0, -2);
  if (language === 'de' && verb.endsWith('en')) return [`${stem}t`, `${stem}et`, `${stem}e~`];
  if (language === 'de' && /[lr]n$/.test(verb)) return [`${verb.slice(0, -1)}t`];
  if (language === 'fr' && verb.endsWith('er')) return [`${stem}e~`, `${stem}ez`];
  if ((language === 'es' || language === 'pt') && /[aei]r$/.test(verb))
    return [`${stem}${verb.endsWith('ar') ? 'a' : 'e'}~`];
  return [];
}

function addVerb(entry: Entry, effect: Effect, alsoNoun: boolean, language: string): void {
  // Where two languages share a word, English keeps its meaning, and otherwise the graver one holds.
  const yields = entry.language === 'en' && language !== 'en';
  if (entry.verb && (yields || rankOf(entry.verb) >= rankOf(effect))) return;
  Object.assign(entry, { verb: effect, alsoNoun, language });
}

function build(): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  function entriesOf(word: string): Entry[] {
    const plain = word.replace('~', '');
    const spellings = /[äöü]/.test(plain)
      ? [plain, plain.replace(/[äöü]/g, (letter) => UMLAUTS[letter] ?? '')]
      : [plain];
    return spellings.map(folded).map((spelling) => {
      const entry = entries.get(spelling) ?? { classes: new Set() };
      entries.set(spelling, entry);
      return entry;
    });
  }
  for (const [language, classes] of Object.entries(LANGUAGES)) {
    for (const [name, lines] of Object.entries(classes)) {
      const effect = EFFECTS.find((candidate) => candidate === name);
      const harm = HARMS.find((candidate) => name.endsWith(`_${candidate}`));
      for (const word of lines.join(' ').split(' ')) {
        for (const form of effect ? [word, ...conjugated(word.replace('~', ''), language)] : [word]) {
          for (const entry of entriesOf(form)) {
            if (effect) addVerb(entry, effect, form.endsWith('~'), language);
            else if (harm) entry[name.startsWith('changed') ? 'changed' : 'created'] ??= harm;
            else entry.classes.add(name);
          }
        }
      }
    }
  }
  return entries;
}

let lexicon: Map<string, Entry> | undefined;

/** The table is built on first use, so that a worker which wakes for a known tool never pays for it. */
export function entryOf(word: string): Entry | undefined {
  lexicon ??= build();
  return lexicon.get(word);
}
