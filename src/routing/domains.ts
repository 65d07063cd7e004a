import { clip, DOMAINS_BYTES, jsonBytes, LISTING_BYTES, listedBytes } from './budget';
import type { IndexedTool } from './catalog-index';
import { groupByTopic, NO_TOPIC } from './topics';
import { addScaled, dot, normalize, type Vector, zeroVector } from './vectors';
import type { WordData } from './word-data';

/** `labels` are the site's domains or the topics that went into it. The parts of a split domain share theirs. */
export type Domain = { name: string; labels: string[]; tools: IndexedTool[] };

type Cluster = { labels: string[]; tools: IndexedTool[]; bytes: number; meaning: Vector };

/** Merging compares pairs of clusters, so only this many of the largest take part. */
const MOST_CLUSTERS = 160;
const NAME_BYTES = 48;
/** A typical entry in the list of domains. */
const DOMAIN_BYTES = 40;

export function groupIntoDomains(tools: IndexedTool[], words: WordData): Domain[] {
  let clusters = firstClusters(tools, words);
  // When a catalog outgrows one answer, the list and the listings grow alike, each with the square root of its size.
  const bytes = clusters.reduce((sum, cluster) => sum + cluster.bytes, 0);
  const growth = Math.max(1, Math.sqrt((bytes * DOMAIN_BYTES * 1.25) / (DOMAINS_BYTES * LISTING_BYTES)));
  const room = LISTING_BYTES * growth;
  while (clusters.length > 1 && listBytes(clusters, room) > DOMAINS_BYTES * growth)
    clusters = mergeSmallest(clusters, room);

  const taken = new Set<string>();
  return clusters
    .sort((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1))
    .flatMap((cluster) => split(cluster, room))
    .map((domain) => ({ ...domain, name: claim(domain.name, taken) }));
}

function firstClusters(tools: IndexedTool[], words: WordData): Cluster[] {
  const groups = groupByTopic(
    tools.filter(({ siteDomain }) => !siteDomain),
    words,
  );
  const add = (label: string, tool: IndexedTool) => groups.get(label)?.push(tool) ?? groups.set(label, [tool]);
  for (const tool of tools) if (tool.siteDomain) add(tool.siteDomain, tool);
  const bySize = [...groups].filter(([label]) => label !== NO_TOPIC).sort(([, a], [, b]) => b.length - a.length);
  for (const [label, members] of bySize.slice(MOST_CLUSTERS)) {
    groups.delete(label);
    for (const tool of members) add(NO_TOPIC, tool);
  }
  return [...groups].map(([label, members]) => clusterOf([label], members));
}

function clusterOf(labels: string[], tools: IndexedTool[]): Cluster {
  const meaning = zeroVector();
  for (const tool of tools) addScaled(meaning, tool.meaning, 1);
  return { labels, tools, bytes: tools.reduce((sum, tool) => sum + listedBytes(tool), 0), meaning: normalize(meaning) };
}

/** The smallest cluster joins the one nearest in meaning, and by preference one that it does not force to split. */
function mergeSmallest(clusters: Cluster[], room: number): Cluster[] {
  const [smallest, ...others] = clusters.toSorted((a, b) => a.bytes - b.bytes);
  if (!smallest) return clusters;
  const appeal = (other: Cluster) => dot(smallest.meaning, other.meaning) - Number(smallest.bytes + other.bytes > room);
  const host = others.reduce((best, other) => (appeal(other) > appeal(best) ? other : best));
  const merged = clusterOf([...host.labels, ...smallest.labels], [...host.tools, ...smallest.tools]);
  return others.map((cluster) => (cluster === host ? merged : cluster));
}

function listBytes(clusters: Cluster[], room: number): number {
  const bytesOf = (cluster: Cluster) => {
    const parts = partCount(cluster, room);
    return parts * (jsonBytes({ name: nameOf(cluster) + (parts > 1 ? `-${parts}` : ''), count: 99 }) + 1);
  };
  return clusters.reduce((sum, cluster) => sum + bytesOf(cluster), 0);
}

function partCount({ bytes }: Cluster, room: number): number {
  return Math.ceil(bytes / room);
}

/** As many labels as fit, the largest topic first. */
function nameOf({ labels: [first = NO_TOPIC, ...others] }: Cluster): string {
  let name = clip(first, NAME_BYTES);
  for (const label of others) {
    if (jsonBytes(`${name}, ${label}`) > NAME_BYTES) break;
    name = `${name}, ${label}`;
  }
  return name;
}

/** Cuts a cluster into parts of about equal size, keeping tools with the same subject side by side. */
function split(cluster: Cluster, room: number): Domain[] {
  const key = (tool: IndexedTool) => `${tool.subjects.map(({ term }) => term).join(' ')} ${tool.name}`;
  const sorted = cluster.tools.map((tool) => ({ tool, key: key(tool) })).sort((a, b) => (a.key < b.key ? -1 : 1));
  const share = cluster.bytes / partCount(cluster, room);
  const parts: IndexedTool[][] = [];
  let used = Number.POSITIVE_INFINITY;
  for (const { tool } of sorted) {
    if (used >= share || used + listedBytes(tool) > room) {
      parts.push([]);
      used = 0;
    }
    parts.at(-1)?.push(tool);
    used += listedBytes(tool);
  }
  const name = nameOf(cluster);
  return parts.map((tools, at) => ({
    name: parts.length > 1 ? `${name}-${at + 1}` : name,
    labels: cluster.labels,
    tools,
  }));
}

/** A site can name a domain like a part of another. */
function claim(wanted: string, taken: Set<string>): string {
  let name = wanted;
  for (let copy = 2; taken.has(name); copy++) name = `${wanted} (${copy})`;
  taken.add(name);
  return name;
}
