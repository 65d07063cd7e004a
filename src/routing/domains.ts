import { clip, DOMAINS_BYTES, jsonBytes, LISTING_BYTES, listedBytes } from './budget';
import type { IndexedTool } from './catalog-index';
import { type Cluster, firstClusters, mergeSmallest } from './clusters';
import { NO_TOPIC } from './topics';
import type { WordData } from './word-data';

/** `labels` are the site's domains or the topics that went into it. The parts of a split domain share theirs. */
export type Domain = { name: string; labels: string[]; tools: IndexedTool[] };

/** Names are cut shorter only when the list of domains does not fit otherwise. */
const NAME_BYTES = [48, 32, 20, 12] as const;
/** The bytes of listings that fit under one list of domains, given that listings are rarely full. */
const CATALOG_BYTES = 40_000;
const FEWEST_TOOLS = 3;

export function groupIntoDomains(tools: IndexedTool[], words: WordData): Domain[] {
  let clusters = firstClusters(tools, words);
  // When a catalog outgrows one answer, the list and the listings grow alike, each with the square root of its size.
  const growth = Math.max(1, Math.sqrt(clusters.reduce((sum, { bytes }) => sum + bytes, 0) / CATALOG_BYTES));
  const room = LISTING_BYTES * growth;
  const fits = (nameBytes: number) => listBytes(clusters, room, nameBytes) <= DOMAINS_BYTES * growth;
  const isTinyTopic = ({ labels, tools: members }: Cluster) =>
    labels[0] !== NO_TOPIC && members.length < FEWEST_TOOLS && !members.some(({ siteDomain }) => siteDomain);

  for (;;) {
    const merged = mergeSmallest(clusters, fits(NAME_BYTES[0]) ? clusters.filter(isTinyTopic) : clusters, room);
    if (!merged) break;
    clusters = merged;
  }
  const nameBytes = NAME_BYTES.find(fits) ?? Math.min(...NAME_BYTES);
  const taken = new Set<string>();
  return clusters
    .map((cluster) => ({ cluster, name: nameOf(cluster, nameBytes) }))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap(({ cluster, name }) =>
      split(cluster, room).map((part, at, parts) => ({
        name: claim(parts.length > 1 ? `${name}-${at + 1}` : name, taken),
        labels: cluster.labels,
        tools: part,
      })),
    );
}

function listBytes(clusters: Cluster[], room: number, nameBytes: number): number {
  const bytesOf = (cluster: Cluster) => {
    const parts = partCount(cluster, room);
    return parts * (jsonBytes({ name: nameOf(cluster, nameBytes) + (parts > 1 ? `-${parts}` : ''), count: 99 }) + 1);
  };
  return clusters.reduce((sum, cluster) => sum + bytesOf(cluster), 0);
}

/** Tools are not divisible, so each part of a split cluster can leave the room of one unused. */
function partCount({ bytes, widest }: Cluster, room: number): number {
  return bytes <= room ? 1 : Math.ceil(bytes / Math.max(widest, room - widest));
}

/** As many labels as fit, the largest topic first. */
function nameOf({ labels: [first = '', ...others] }: Cluster, bytes: number): string {
  let name = clip(first, bytes);
  for (const label of others) {
    if (jsonBytes(`${name}, ${label}`) > bytes) break;
    name = `${name}, ${label}`;
  }
  return name;
}

/** Cuts a cluster into parts of about equal size, keeping tools with the same subject side by side. */
function split(cluster: Cluster, room: number): IndexedTool[][] {
  const sorted = cluster.tools
    .map((tool) => ({ tool, key: `${tool.subjects.map(({ term }) => term).join(' ')} ${tool.name}` }))
    .sort((a, b) => (a.key < b.key ? -1 : 1));
  const share = cluster.bytes / partCount(cluster, room);
  const parts: IndexedTool[][] = [];
  let used = 0;
  for (const { tool } of sorted) {
    if (used >= share * parts.length) parts.push([]);
    parts.at(-1)?.push(tool);
    used += listedBytes(tool);
  }
  return parts;
}

/** A site can name a domain like a part of another, and two long names can be cut to the same. */
function claim(wanted: string, taken: Set<string>): string {
  let name = wanted;
  for (let copy = 2; taken.has(name); copy++) name = `${wanted}~${copy}`;
  taken.add(name);
  return name;
}
