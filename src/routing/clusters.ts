import { listedBytes } from './budget';
import type { IndexedTool } from './catalog-index';
import { termsOf } from './terms';
import { addToGroup, groupByTopic, NO_TOPIC } from './topics';
import { addScaled, dot, normalize, type Vector, zeroVector } from './vectors';
import type { WordData } from './word-data';

/** Tools on their way to being a domain. `bytes` is what listing them takes, and `widest` the most that one takes. */
export type Cluster = { labels: string[]; tools: IndexedTool[]; bytes: number; widest: number; meaning: Vector };

/** Merging compares pairs of clusters, so only this many of the largest keep their label. */
const MOST_CLUSTERS = 200;
/** The tools without a topic take in a cluster that is no nearer than this to any other. */
const OTHER_NEARNESS = 0.3;

/** One cluster for each of the site's domains, and one for each topic of the tools that have none. */
export function firstClusters(tools: IndexedTool[], words: WordData): Cluster[] {
  const groups = groupByTopic(
    tools.filter(({ siteDomain }) => !siteDomain),
    words,
  );
  for (const tool of tools) if (tool.siteDomain) addToGroup(groups, tool.siteDomain, tool);
  const bySize = [...groups].filter(([label]) => label !== NO_TOPIC).sort(([, a], [, b]) => b.length - a.length);
  for (const [label, members] of bySize.slice(MOST_CLUSTERS)) {
    groups.delete(label);
    for (const tool of members) addToGroup(groups, NO_TOPIC, tool);
  }
  return [...groups].map(([label, members]) => clusterOf(label, members, words));
}

function clusterOf(label: string, tools: IndexedTool[], words: WordData): Cluster {
  const meaning = zeroVector();
  for (const tool of tools) addScaled(meaning, tool.meaning, 1);
  normalize(meaning);
  for (const term of termsOf(label)) addScaled(meaning, words.vectorOf(term) ?? [], 1);
  const sizes = tools.map(listedBytes);
  const bytes = sizes.reduce((sum, size) => sum + size, 0);
  return { labels: [label], tools, bytes, widest: Math.max(...sizes), meaning: normalize(meaning) };
}

/** The smallest candidate joins the cluster nearest in meaning that has room for it, if there is one. */
export function mergeSmallest(clusters: Cluster[], candidates: Cluster[], room: number): Cluster[] | undefined {
  const [guest] = candidates.toSorted((a, b) => a.bytes - b.bytes);
  if (!guest) return undefined;
  const others = clusters.filter((cluster) => cluster !== guest);
  const [nearest] = others
    .filter(({ bytes }) => bytes + guest.bytes <= room)
    .map((host) => ({
      host,
      nearness: host.labels[0] === NO_TOPIC ? OTHER_NEARNESS : dot(guest.meaning, host.meaning),
    }))
    .sort((a, b) => b.nearness - a.nearness);
  return nearest && others.map((cluster) => (cluster === nearest.host ? join(cluster, guest) : cluster));
}

function join(host: Cluster, guest: Cluster): Cluster {
  const meaning = zeroVector();
  for (const part of [host, guest]) addScaled(meaning, part.meaning, part.tools.length);
  return {
    labels: [...host.labels, ...guest.labels],
    tools: [...host.tools, ...guest.tools],
    bytes: host.bytes + guest.bytes,
    widest: Math.max(host.widest, guest.widest),
    meaning: normalize(meaning),
  };
}
