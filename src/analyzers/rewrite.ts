import type { Json, Leaf } from '../protocol/json';
import { nestedJsonReader } from './texts';

export type Rewriter = {
  /** A replacement for all of a field, or `undefined` to look inside it. */
  field?(key: string, value: Json, holder: Json): Json | undefined;
  /** Rewrites a key, a string or the digits of a number. */
  text(text: string, key: string): string;
};

type Pass = Rewriter & { readNested: ReturnType<typeof nestedJsonReader> };
type Frame = { source: Json; key: string; entries: [string, Json][]; at: number; changed: boolean };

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

function rebuilt({ source, entries, changed }: Frame): Json {
  if (!changed) return source;
  if (Array.isArray(source)) return entries.map(([, value]) => value);
  // Two keys may have been rewritten to the same mark.
  const taken = new Set<string>();
  return Object.fromEntries(
    entries.map(([key, value], at) => [taken.size === taken.add(key).size ? `${key} ${at}` : key, value]),
  );
}

/** A copy with its texts rewritten, also within strings of JSON. What does not change is shared, not copied. */
export function rewrite(value: Json, rewriter: Rewriter): Json {
  return rewriteLayer(value, { ...rewriter, readNested: nestedJsonReader() }, 0);
}

function rewriteLayer(value: Json, rewriter: Pass, layer: number): Json {
  const root: Frame = { source: [value], key: '', entries: [['', value]], at: 0, changed: false };
  const stack = [root];
  let finished: Json | undefined;
  for (let frame = stack.at(-1); frame; frame = stack.at(-1)) {
    const entry = frame.entries[frame.at];
    if (!entry) {
      finished = rebuilt(frame);
      stack.pop();
      continue;
    }
    const [name, child] = entry;
    const isList = Array.isArray(frame.source);
    const key = isList ? frame.key : name;
    let next = finished ?? (isList ? undefined : rewriter.field?.(name, child, frame.source));
    finished = undefined;
    if (next === undefined) {
      if (typeof child === 'object' && child !== null) {
        stack.push({ source: child, key, entries: Object.entries(child), at: 0, changed: false });
        continue;
      }
      next = rewriteLeaf(child, key, rewriter, layer);
    }
    const nextName = isList ? name : rewriter.text(name, '');
    frame.changed ||= !Object.is(next, child) || nextName !== name;
    frame.entries[frame.at++] = [nextName, next];
  }
  return root.entries[0]?.[1] ?? null;
}
