import de from '../../../rules/lexicon/de.json';
import en from '../../../rules/lexicon/en.json';
import es from '../../../rules/lexicon/es.json';
import fr from '../../../rules/lexicon/fr.json';
import ja from '../../../rules/lexicon/ja.json';
import pt from '../../../rules/lexicon/pt.json';
import zh from '../../../rules/lexicon/zh.json';
import { EFFECTS, type Effect, HARMS, rankOf } from './effects';
import { folded } from './folded';
import type { Entry } from './lexicon';

const LANGUAGES: Record<string, Record<string, string[]>> = { en, de, fr, es, pt, zh, ja };

const UMLAUTS: Record<string, string> = { ä: 'ae', ö: 'oe', ü: 'ue' };

/** The forms in which a description gives an infinitive's meaning. Many are nouns as well, like `reserva`. */
function conjugated(verb: string, language: string): string[] {
  if (language === 'en' || verb.endsWith('~')) return [];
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

function spellingsOf(words: string): string[] {
  if (!/[äöü]/.test(words)) return [folded(words)];
  return [folded(words), folded(words.replace(/[äöü]/g, (letter) => UMLAUTS[letter] ?? ''))];
}

function addClass(entries: Map<string, Entry>, language: string, name: string, words: string[]): void {
  const effect = EFFECTS.find((candidate) => candidate === name);
  const harm = HARMS.find((candidate) => name.endsWith(`_${candidate}`));
  const entryFor = (word: string) => {
    const entry = entries.get(word) ?? {
      verb: undefined,
      alsoNoun: false,
      language,
      changed: undefined,
      created: undefined,
      classes: [],
    };
    entries.set(word, entry);
    return entry;
  };
  for (const form of effect ? words.concat(words.flatMap((verb) => conjugated(verb, language))) : words) {
    const alsoNoun = form.endsWith('~');
    const entry = entryFor(alsoNoun ? form.slice(0, -1) : form);
    if (effect) addVerb(entry, effect, alsoNoun, language);
    else if (harm) entry[name.startsWith('changed') ? 'changed' : 'created'] ??= harm;
    else entry.classes.push(name);
    if (form.includes('_')) entryFor(form.slice(0, form.indexOf('_'))).classes.push('opens_phrase');
  }
}

function build(): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  for (const [language, classes] of Object.entries(LANGUAGES)) {
    for (const [name, lines] of Object.entries(classes)) {
      addClass(entries, language, name, spellingsOf(lines.join(' ')).join(' ').split(' '));
    }
  }
  return entries;
}

/** Most words share their entry with others. `entryOf` explains the lines. */
function tabulate(lexicon: Map<string, Entry>): { entries: Entry[]; lines: Record<string, string> } {
  const known = new Map<string, number>();
  const placeOf = (text: string) => known.get(text) ?? known.set(text, known.size).size - 1;
  const lines: Record<string, string> = {};
  for (const [word, entry] of lexicon) {
    const key = word.charAt(0);
    lines[key] = `${lines[key] ?? ''}\n${word}\t${placeOf(JSON.stringify(entry))}`;
  }
  return { entries: [...known.keys()].map((text) => JSON.parse(text)), lines };
}

/** The extension's build replaces this module with its value, which must therefore be JSON. */
export default tabulate(build());
