import type { IndexedTool } from './catalog-index';
import type { Token } from './terms';
import type { WordData } from './word-data';

export const NO_TOPIC = 'other';

/** A word that fewer tools share is no topic, and neither is one that most of them have, such as a site's prefix. */
const FEWEST_TOOLS = 3;
const LARGEST_SHARE = 0.6;
const LEAST_RARITY = 0.6;

/** Groups tools by the word that says best what each is about: from its name if possible, else from its description. */
export function groupByTopic(tools: IndexedTool[], words: WordData): Map<string, IndexedTool[]> {
  const kindsOf = (term: string) =>
    words.groupsOf(term).flatMap((group) => (group.words.includes(term) ? [group.kind] : []));
  const isThing = (term: string) => kindsOf(term).includes('thing');
  const isNoun = ({ term }: Token) =>
    isThing(term) || (kindsOf(term).length === 0 && words.rarityOf(term) > LEAST_RARITY);
  const sources: ((tool: IndexedTool) => Token[])[] = [
    ({ subjects }) => subjects.filter(({ term }) => isThing(term) || kindsOf(term).length === 0),
    ({ subjects }) => subjects,
    ({ subjects, described }) => [...subjects, ...described].filter(({ term }) => isThing(term)),
    ({ subjects, described }) => [...subjects, ...described].filter(isNoun),
  ];

  const groups = new Map<string, IndexedTool[]>();
  const labels = new Map<string, string>();
  const add = (label: string, tool: IndexedTool) => groups.get(label)?.push(tool) ?? groups.set(label, [tool]);
  let rest = tools;
  for (const source of sources) {
    const offers = rest.map((tool) => ({ tool, tokens: source(tool).filter(isReadable) }));
    const users = countUsers(offers.map(({ tokens }) => tokens));
    const appeal = ({ term }: Token) => {
      const count = users.get(term) ?? 0;
      if (count > tools.length * LARGEST_SHARE) return 0;
      return count >= FEWEST_TOOLS || labels.has(term) ? count : 0;
    };
    rest = [];
    for (const { tool, tokens } of offers) {
      const [topic] = tokens.filter((token) => appeal(token) > 0).sort((a, b) => appeal(b) - appeal(a));
      if (!topic) rest.push(tool);
      else {
        const label = labels.get(topic.term) ?? topic.word;
        labels.set(topic.term, label);
        add(label, tool);
      }
    }
  }
  for (const tool of rest) add(NO_TOPIC, tool);
  return groups;
}

function isReadable({ word }: Token): boolean {
  return word.length > 1 && !/^\p{N}/u.test(word);
}

function countUsers(offers: Token[][]): Map<string, number> {
  const users = new Map<string, number>();
  for (const tokens of offers) {
    for (const term of new Set(tokens.map((token) => token.term))) users.set(term, (users.get(term) ?? 0) + 1);
  }
  return users;
}
