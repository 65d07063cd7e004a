import type { Json, JsonObject, Leaf } from '../protocol/json';
import { nestedJsonReader } from './texts';

/** Where a value stands. A list's `key` is the name of the field that holds it, through any lists around it. `around` has the two values that hold the list, the inner one first. */
export type Member = { key: string; holder: JsonObject } | { key: string; list: Json[]; at: number; around: Json[] };

export type Rewriter = {
  /** A replacement for all of a field or an item, or `undefined` to look inside it. */
  member?(place: Member, value: Json): Json | undefined;
  /** Rewrites a key, a string or the digits of a number. */
  text(text: string, key: string): string;
};

type Pass = Rewriter & { readNested: ReturnType<typeof nestedJsonReader> };
/** An object or a list being rewritten. A list is copied only once something in it changes. */
type Frame = {
  source: Json[] | JsonObject;
  key: string;
  names: string[] | undefined;
  values: Json[];
  at: number;
  changed: boolean;
};

function rewriteLeaf(leaf: Leaf, key: string, rewriter: Pass, layer: number): Json {
  if (typeof leaf === 'number') {
    const text = rewriter.text(String(leaf), key);
    return text === String(leaf) ? leaf : text;
  }
  if (typeof leaf !== 'string') return leaf;
  const nested = rewriter.readNested(leaf, layer);
  const rewritten = nested === undefined ? nested : rewriteLayer(nested, rewriter, layer + 1);
  if (rewritten === nested) return rewriter.text(leaf, key);
  try {
    return JSON.stringify(rewritten);
  } catch {
    // Too deep to write out again, and it holds something that must go.
    return '[removed]';
  }
}

function frameOf(source: Json[] | JsonObject, key: string): Frame {
  return Array.isArray(source)
    ? { source, key, names: undefined, values: source, at: 0, changed: false }
    : { source, key, names: Object.keys(source), values: Object.values(source), at: 0, changed: false };
}

function advance(frame: Frame, value: Json, name: string | undefined): void {
  if (!Object.is(value, frame.values[frame.at]) || name !== frame.names?.[frame.at]) {
    if (!frame.changed) frame.values = [...frame.values];
    frame.changed = true;
    frame.values[frame.at] = value;
    if (frame.names && name !== undefined) frame.names[frame.at] = name;
  }
  frame.at++;
}

function rebuilt({ source, names, values, changed }: Frame): Json {
  if (!changed || !names) return changed ? values : source;
  // Two keys may have been rewritten to the same mark.
  const taken = new Set<string>();
  return Object.fromEntries(
    names.map((key, at) => [taken.size === taken.add(key).size ? `${key} ${at}` : key, values[at] ?? null]),
  );
}

/** A copy with its texts rewritten, also within strings of JSON. What does not change is shared, not copied. */
export function rewrite(value: Json, rewriter: Rewriter): Json {
  return rewriteLayer(value, { ...rewriter, readNested: nestedJsonReader() }, 0);
}

function memberOf(stack: Frame[], { source, key, names, at }: Frame): Member {
  if (!Array.isArray(source)) return { key: names?.[at] ?? '', holder: source };
  // The lowest frame is a list that only wraps the whole value.
  const around = stack.slice(Math.max(1, stack.length - 3), -1).map((outer) => outer.source);
  return { key, list: source, at, around: around.reverse() };
}

function rewriteLayer(value: Json, rewriter: Pass, layer: number): Json {
  const root = frameOf([value], '');
  const stack = [root];
  let finished: Json | undefined;
  for (let frame = stack.at(-1); frame; frame = stack.at(-1)) {
    if (frame.at === frame.values.length) {
      finished = rebuilt(frame);
      stack.pop();
      continue;
    }
    const child = frame.values[frame.at];
    const name = frame.names?.[frame.at];
    let next = finished ?? (child === undefined ? undefined : rewriter.member?.(memberOf(stack, frame), child));
    finished = undefined;
    if (child === undefined) frame.at++;
    else if (next === undefined && typeof child === 'object' && child !== null)
      stack.push(frameOf(child, name ?? frame.key));
    else {
      if (typeof child !== 'object') next ??= rewriteLeaf(child, name ?? frame.key, rewriter, layer);
      advance(frame, next ?? null, name === undefined ? name : rewriter.text(name, ''));
    }
  }
  return root.values[0] ?? null;
}
