import { isObject, type Json } from '../protocol/json';
import type { ToolDefinition } from '../protocol/tool';
import { hasUnspaced, type Token, tokenize } from './terms';
import type { WordData } from './word-data';

/** What routing reads out of one definition. */
export type Entry = {
  name: string;
  summary: string;
  siteDomain: string | undefined;
  /** The verb of the name, where the word lists know it. */
  action: { term: string; kind: 'read' | 'change' } | undefined;
  /** The other words of the name. */
  subjects: Token[];
  /** The first words of the description. */
  opening: Token[];
};

/** How often each term occurs in a definition, weighted by where. */
export type TermCounts = Map<string, number>;

/** Characters read of each part of a definition. A catalog can hold a gigabyte of text. */
const READ = { name: 128, title: 80, domain: 48, keywords: 400, description: 800, parameters: 120, summary: 200 };
const WEIGHT = { name: 2, title: 0.5, domain: 1, keywords: 1, description: 1, parameters: 0.3 };
/** A larger catalog has less of each tool's prose read, so that the total stays the same. */
const FULLY_READ_TOOLS = 1000;
const UNSPACED_DENSITY = 3;
const MOST_LIST_ITEMS = 40;
const MOST_SUBJECTS = 8;
const OPENING_WORDS = 16;

export function readEntry(
  tool: ToolDefinition,
  words: WordData,
  catalogSize: number,
): { entry: Entry; counts: TermCounts } {
  const share = Math.min(1, FULLY_READ_TOOLS / catalogSize);
  const counts: TermCounts = new Map();
  const read = (part: keyof typeof WEIGHT, text = '', portion = share) => {
    const start = text.slice(0, READ[part] * portion);
    // Such a script makes a term of every character, and says as much in far fewer.
    const kept =
      part !== 'name' && hasUnspaced(start) ? start.slice(0, (READ[part] * portion) / UNSPACED_DENSITY) : start;
    const tokens = tokenize(kept).filter(({ word }) => !words.isFiller(word));
    for (const { term } of tokens) counts.set(term, (counts.get(term) ?? 0) + WEIGHT[part]);
    return tokens;
  };
  const named = read('name', tool.name, 1);
  const described = read('description', tool.description);
  read('title', tool.title);
  read('domain', tool.hooks?.domain, 1);
  read('keywords', joinTexts(tool.hooks?.keywords));
  read('parameters', joinTexts(isObject(tool.inputSchema) ? tool.inputSchema.required : undefined));

  const action = actionOf(named, words);
  const entry = {
    name: tool.name,
    summary: oneLine(tool.description, READ.summary),
    siteDomain: oneLine(tool.hooks?.domain ?? '', READ.domain) || undefined,
    action,
    subjects: named.filter(({ term }) => term !== action?.term).slice(0, MOST_SUBJECTS),
    opening: described.slice(0, OPENING_WORDS),
  };
  return { entry, counts };
}

/** Many nouns are verbs too (`order_cancel`), so the first word that is only a verb wins. */
function actionOf(named: Token[], words: WordData): Entry['action'] {
  const verbs = named.flatMap(({ term }) => {
    const kind = words.kindsOf(term).find((each) => each !== 'thing');
    return kind ? [{ term, kind }] : [];
  });
  return verbs.find(({ term }) => !words.kindsOf(term).includes('thing')) ?? verbs[0];
}

function joinTexts(list: Json | undefined): string {
  const items = Array.isArray(list) ? list.slice(0, MOST_LIST_ITEMS) : [];
  return items.map((item) => (typeof item === 'string' ? item.slice(0, READ.title) : '')).join(' ');
}

function oneLine(text: string, most: number): string {
  return text
    .slice(0, most)
    .toWellFormed()
    .replace(/[\s\p{Cc}\p{Cf}]+/gu, ' ')
    .trim();
}
