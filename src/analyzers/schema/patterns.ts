import { RE2JS } from 're2js';

type Spend = (steps: number) => void;

const LONGEST_PATTERN = 1000;
const LARGEST_PROGRAM = 20_000;

/** An upper bound of the compiled size: a counted repeat copies its body. */
function sizeOf(pattern: string): number {
  const sizes = [0];
  let last = 0;
  for (const [token, least, most] of pattern.matchAll(/\\.|\[(?:\\.|[^\]\\])*\]|\{(\d+),?(\d*)\}|./gs)) {
    if (token === '(') sizes.push(0);
    else {
      if (least !== undefined) last *= Math.max(Number(least), Number(most), 1);
      else last = token === ')' && sizes.length > 1 ? (sizes.pop() ?? 0) : /^\\p|^\[.*\\p/i.test(token) ? 50 : 1;
      sizes.push((sizes.pop() ?? 0) + last);
    }
  }
  return sizes.reduce((sum, size) => sum + size, 0);
}

function compile(pattern: string): RE2JS | undefined {
  try {
    return RE2JS.compile(RE2JS.translateRegExp(pattern));
  } catch {
    return undefined;
  }
}

/** A schema's patterns. They run on RE2, which never backtracks, and so has no lookaround or back reference. */
export class Patterns {
  readonly #compiled = new Map<string, { regex: RE2JS | undefined; size: number }>();

  /** Whether the text matches, or `undefined` if the pattern cannot be run. */
  test(pattern: string, text: string, spend: Spend): boolean | undefined {
    if (pattern.length > LONGEST_PATTERN) return undefined;
    let entry = this.#compiled.get(pattern);
    if (!entry) {
      const size = sizeOf(pattern);
      spend(500 + Math.min(size, LARGEST_PROGRAM) * 10);
      entry = { regex: size > LARGEST_PROGRAM ? undefined : compile(pattern), size };
      this.#compiled.set(pattern, entry);
    }
    if (!entry.regex) return undefined;
    spend(5 + (text.length * entry.size) / 8);
    return entry.regex.matcher(text).find();
  }
}
