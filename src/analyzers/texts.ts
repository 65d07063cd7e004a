import { type Json, parseJson } from '../protocol/json';

/** Where a text stands in a value. Paths are spelled out only for findings, which keeps deep values linear. */
export type Spot = {
  value: Json;
  parent: Spot | undefined;
  step: string | number;
  depth: number;
  /** The name of the field. The items of a list go by the name of the list. */
  key: string;
  /** How many strings of JSON lie around this spot. */
  layer: number;
  /** The deepest spot at or above this one that a path may name, unless that is this one itself. */
  anchor: Spot | undefined;
};

/** What a text is at its spot: the name of the field, or its value. */
export type Role = 'key' | 'string' | 'number';

type Visit = (text: string, spot: Spot, role: Role) => void;

const DEEPEST_PATH = 64;
const MOST_JSON_LAYERS = 4;

const MOST_FAILURES = 64;
const ALWAYS_TRIED = 1024;

/** Gives a reader of the object or list that a string spells. Many tools wrap their whole result like this. */
export function nestedJsonReader(): (text: string, layer: number) => Json | undefined {
  let failures = 0;
  return (text, layer) => {
    // A parse that throws is slow, so a page must not be able to cause one with every few bytes.
    const shortest = failures < MOST_FAILURES ? 8 : ALWAYS_TRIED;
    if (layer >= MOST_JSON_LAYERS || text.length < shortest || !/^\s*(?:\{\s*"|\[\s*["{[\d])/.test(text))
      return undefined;
    const value = parseJson(text);
    if (value === undefined) failures++;
    return value;
  };
}

function below(parent: Spot, step: string | number, value: Json): Spot {
  const anchor = parent.anchor ?? (parent.depth >= DEEPEST_PATH ? parent : undefined);
  const key = typeof step === 'string' ? step : parent.key;
  return { value, parent, step, depth: parent.depth + 1, key, layer: parent.layer, anchor };
}

/** Visits each value in document order, also within strings of JSON, without recursion. */
export function forEachSpot(value: Json, visit: (spot: Spot) => void): void {
  const readNested = nestedJsonReader();
  const spots: Spot[] = [{ value, parent: undefined, step: '', depth: 0, key: '', layer: 0, anchor: undefined }];
  for (let spot = spots.pop(); spot; spot = spots.pop()) {
    visit(spot);
    const node = spot.value;
    if (typeof node === 'string') {
      const nested = readNested(node, spot.layer);
      if (nested === undefined) continue;
      spots.push({ ...spot, value: nested, step: 0, layer: spot.layer + 1, anchor: spot.anchor ?? spot });
    } else if (Array.isArray(node)) {
      for (let at = node.length - 1; at >= 0; at--) spots.push(below(spot, at, node[at] ?? null));
    } else if (node && typeof node === 'object') {
      for (const key of Object.keys(node).reverse()) spots.push(below(spot, key, node[key] ?? null));
    }
  }
}

/** Visits each key, string and number. */
export function forEachText(value: Json, visit: Visit): void {
  forEachSpot(value, (spot) => {
    if (spot.parent && typeof spot.step === 'string') visit(spot.step, spot, 'key');
    if (typeof spot.value === 'number') visit(String(spot.value), spot, 'number');
    else if (typeof spot.value === 'string') visit(spot.value, spot, 'string');
  });
}
