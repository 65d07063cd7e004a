import { isObject } from '../protocol/json';
import type { ToolDefinition } from '../protocol/tool';
import { P } from './p';
import { type Token, tokenize } from './terms';
import type { WordData, WordGroup } from './word-data';

/** What routing keeps of one tool. */
export type Entry = {
  name: string;
  summary: string;
  siteDomain: string | undefined;
  /** The verb of the name, where the word lists know it. */
  action: { term: string; kind: WordGroup['kind'] } | undefined;
  /** The other words of the name. */
  subjects: Token[];
  /** The words of the description. */
  described: Token[];
  /** How often each term occurs, weighted by where. */
  counts: Map<string, number>;
};

/** Characters read of each part of a definition. A catalog can hold a gigabyte of text. */
const READ = { name: 128, title: 80, domain: 48, keywords: 300, description: 600, parameters: 160 };
const MOST_PARAMETERS = 16;
const MOST_KEYWORDS = 40;

export function readEntry(tool: ToolDefinition, words: WordData): Entry {
  const read = (text: string | undefined, most: number) =>
    tokenize(text?.slice(0, most) ?? '').filter(({ word }) => !words.isFiller(word));
  const named = read(tool.name, READ.name);
  const described = read(tool.description, READ.description);
  const fields: [Token[], number][] = [
    [named, P.name],
    [read(tool.title, READ.title), P.title],
    [read(tool.hooks?.domain, READ.domain), P.domain],
    [read(joinFirst(tool.hooks?.keywords ?? [], MOST_KEYWORDS), READ.keywords), P.keywords],
    [described, 1],
    [read(joinFirst(parameterNames(tool), MOST_PARAMETERS), READ.parameters), P.params],
  ];
  const counts = new Map<string, number>();
  for (const [tokens, weight] of fields) {
    for (const { term } of tokens) counts.set(term, (counts.get(term) ?? 0) + weight);
  }
  const action = actionOf(named, words);
  return {
    name: tool.name,
    summary: oneLine(tool.description, READ.description),
    siteDomain: oneLine(tool.hooks?.domain ?? '', READ.domain) || undefined,
    action,
    subjects: named.filter(({ term }) => term !== action?.term),
    described,
    counts,
  };
}

/** Many nouns are verbs too (`order_cancel`), so a word that is only a verb wins, unless a plain verb leads the name. */
function actionOf(named: Token[], words: WordData): Entry['action'] {
  const verbs = named.flatMap(({ term }) => {
    const kinds = words.groupsOf(term).flatMap((group) => (group.words.includes(term) ? [group.kind] : []));
    const kind = kinds.find((each) => each !== 'thing');
    return kind ? [{ term, kind, isNoun: kinds.includes('thing') }] : [];
  });
  return verbs.find(({ isNoun }) => !isNoun) ?? verbs[0];
}

function parameterNames({ inputSchema }: ToolDefinition): string[] {
  return isObject(inputSchema) && isObject(inputSchema.properties) ? Object.keys(inputSchema.properties) : [];
}

function joinFirst(texts: string[], count: number): string {
  return texts
    .slice(0, count)
    .map((text) => text.slice(0, READ.title))
    .join(' ');
}

function oneLine(text: string, most: number): string {
  return text
    .slice(0, most)
    .toWellFormed()
    .replace(/[\s\p{Cc}\p{Cf}]+/gu, ' ')
    .trim();
}
