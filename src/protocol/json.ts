export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The value that `text` spells, or `undefined` if it is not JSON. */
export function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function isDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((child) => isDeeperThan(child, levels - 1));
}

/** Extends a JSON Pointer (RFC 6901), the one way in which Hatchway names a place in a value. */
export function childPath(path: string, key: string | number): string {
  return `${path}/${String(key).replaceAll('~', '~0').replaceAll('/', '~1')}`;
}

export function pathKeys(path: string): string[] {
  return path
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
}

export function valueAt(value: Json | undefined, path: string): Json | undefined {
  let current = value;
  for (const key of pathKeys(path)) {
    if (Array.isArray(current)) current = /^(0|[1-9]\d*)$/.test(key) ? current[Number(key)] : undefined;
    else current = isObject(current) && Object.hasOwn(current, key) ? current[key] : undefined;
  }
  return current;
}

export type Leaf = null | boolean | number | string;

/** Visits each scalar in document order. It keeps its own stack, because a result may nest without limit. */
export function forEachLeaf(value: Json, visit: (leaf: Leaf, path: string, key: string) => void): void {
  const stack: [Json, string, string][] = [[value, '', '']];
  for (let next = stack.pop(); next; next = stack.pop()) {
    const [node, path, key] = next;
    if (typeof node !== 'object' || node === null) visit(node, path, key);
    else {
      // The items of a list go by the name of the list.
      const isList = Array.isArray(node);
      for (const [name, child] of Object.entries(node).reverse()) {
        stack.push([child, childPath(path, name), isList ? key : name]);
      }
    }
  }
}
