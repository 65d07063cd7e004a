import type { ToolDefinition } from '../../protocol/tool';
import { fieldsOf } from '../fields';
import { isHarm } from '../risk/effects';
import { choicesOf, isSelector } from '../risk/shape';
import { wordsOf } from '../risk/words';
import { englishWords, type Glossary } from './glossary';

/** All that the model reads of a definition, as words. Hints are no part of it. */
export type Summary = { name: string[]; description: string[]; input: string[] };

const MOST_WORDS = { name: 12, description: 60, input: 24 };
/** In characters. */
const LONGEST = { name: 128, sentence: 400 };
const MOST_FIELDS = 12;
const SENTENCE_END = /(?<!\be\.g|\bi\.e)[.!?](?:\s|$)|[。！]|\n\s*\n|\n(?=\s*[-*#])/;
/** Examples and the names of other tools, which say nothing of what this one does. */
const ASIDES = /\((?:e\.g|for example)[^()]{0,200}\)|https?:\/\/\S{1,200}|\b[a-z]{1,30}_\w{1,60}/g;
/** These tell what comes back, or what to call next. */
const ADVICE = /^\W*(?:returns?|use|call|see|args|examples?)\b/i;

const mentionsHarm = (sentence: string) =>
  wordsOf(sentence, 'prose').some(({ entry, form }) => isHarm(entry.verb) && (form === 's' || !entry.alsoNoun));

/** Only the start of a description is read, so a later sentence that admits to something grave moves forward. */
function sentencesByWeight(description: string): string[] {
  const [first = '', ...later] = new Set(
    description
      .replace(ASIDES, ' ')
      .split(SENTENCE_END)
      .map((sentence) => sentence.trim().slice(0, LONGEST.sentence))
      .filter(Boolean),
  );
  const statements = later.filter((sentence) => !ADVICE.test(sentence));
  return [...new Set([first, ...statements.filter(mentionsHarm), ...statements, ...later])];
}

export function summaryOf(definition: ToolDefinition, glossary: Glossary): Summary {
  const words = (text = '') => englishWords(text.slice(0, LONGEST.name), glossary).filter((word) => word !== '.');
  const name = words(definition.name).slice(-MOST_WORDS.name);
  const labels = [words(definition.title), words(definition.form?.submitLabel)]
    .filter((label) => label.some((word) => !name.includes(word)))
    .map((label) => label.slice(0, MOST_WORDS.name));
  const sentences = sentencesByWeight(definition.description)
    .slice(0, MOST_WORDS.description)
    .map((sentence) => englishWords(sentence, glossary));
  const input = fieldsOf(definition)
    .filter(({ depth }) => depth === 0)
    .slice(0, MOST_FIELDS)
    .flatMap((field) => [field.name, ...(isSelector(field.name) ? choicesOf(field).slice(0, MOST_FIELDS) : [])])
    .flatMap((text) => words(text));
  return {
    name,
    description: [...labels, ...sentences]
      .flatMap((sentence) => (sentence.length > 0 ? [...sentence, '.'] : []))
      .slice(0, -1)
      .slice(0, MOST_WORDS.description),
    input: [...new Set(input)].filter((word) => word !== 'id').slice(0, MOST_WORDS.input),
  };
}
