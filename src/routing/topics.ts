import type { IndexedTool } from './catalog-index';
import type { Token } from './terms';
import type { WordData } from './word-data';

export const NO_TOPIC = 'other';

type Groups = Map<string, IndexedTool[]>;

/** A word that fewer tools share is no topic, and neither is one that most of them have, such as a site's prefix. */
const FEWEST_TOOLS = 3;
const LARGEST_SHARE = 0.6;
/** A word that the lists know as a thing may be a commoner one than others. */
const LEAST_WEIGHT = { thing: 0.4, unlisted: 0.7 };

/** Groups tools by the word that says best what each is about: from its name if possible, else from its description. */
export function groupByTopic(tools: IndexedTool[], words: WordData): Groups {
  const groups: Groups = new Map();
  const labels = new Map<string, string>();
  const everywhere = countUsers(tools.map(({ subjects, opening }) => [...subjects, ...opening]));
  const isTopical = ({ word, term }: Token) =>
    word.length > 1 && !/^\p{N}/u.test(word) && (everywhere.get(term) ?? 0) <= tools.length * LARGEST_SHARE;

  let rest = tools;
  for (const source of topicSources(words)) {
    const offers = rest.map((tool) => ({ tool, tokens: source(tool).filter(isTopical) }));
    const users = countUsers(offers.map(({ tokens }) => tokens));
    const appeal = ({ term }: Token) => users.get(term) ?? 0;
    rest = [];
    for (const { tool, tokens } of offers) {
      const [topic] = tokens
        .filter((token) => appeal(token) >= FEWEST_TOOLS || labels.has(token.term))
        .sort((a, b) => appeal(b) - appeal(a));
      if (topic) {
        const label = labels.get(topic.term) ?? topic.word;
        labels.set(topic.term, label);
        addToGroup(groups, label, tool);
      } else rest.push(tool);
    }
  }
  for (const tool of rest) addToGroup(groups, NO_TOPIC, tool);
  return groups;
}

/** Where to look for a topic, best first. */
function topicSources(words: WordData): ((tool: IndexedTool) => Token[])[] {
  const isThing = ({ term }: Token) =>
    words.kindsOf(term).includes('thing') && words.weightOf(term) > LEAST_WEIGHT.thing;
  const isUnlisted = ({ term }: Token) => words.kindsOf(term).length === 0;
  const isTelling = ({ term }: Token) => words.weightOf(term) > LEAST_WEIGHT.unlisted;
  return [
    ({ subjects }) => subjects.filter((token) => isThing(token) || (isUnlisted(token) && isTelling(token))),
    ({ subjects }) => subjects.filter((token) => !isUnlisted(token)),
    ({ subjects, opening }) => [...subjects, ...opening].filter(isThing),
    ({ subjects, opening }) => [...subjects, ...opening].filter((token) => isUnlisted(token) && isTelling(token)),
  ];
}

export function addToGroup(groups: Groups, label: string, tool: IndexedTool): void {
  const group = groups.get(label);
  if (group) group.push(tool);
  else groups.set(label, [tool]);
}

function countUsers(offers: Token[][]): Map<string, number> {
  const users = new Map<string, number>();
  for (const tokens of offers) {
    for (const term of new Set(tokens.map((token) => token.term))) users.set(term, (users.get(term) ?? 0) + 1);
  }
  return users;
}
