import { atom, choice, lookahead, type Matcher, repeat, type Spend, sequence } from './matcher';

const LONGEST_PATTERN = 2000;
const MOST_GROUPS = 100;
const TOKEN =
  /\((?:\?(?:[:=!]|<[=!]|<\w+>)?)?|(?:[*+?]|\{\d+(?:,\d*)?\})\??|\[(?:\\.|[^\]\\])*\]|\\(?:[pPu]\{[^}]*\}|u[dD][89abAB]\w\w\\u\w{4}|u[\da-fA-F]{4}|x[\da-fA-F]{2}|c[a-zA-Z]|\d+|.)|./gsu;
/** Lookbehind, flags within a group, and back references. */
const UNSUPPORTED = /^(?:\(\?(?:<[=!])?$|\\[1-9k])/;
const BOUNDS = new Map([
  ['*', '0,'],
  ['+', '1,'],
  ['?', '0,1'],
]);

function flagsFor(pattern: string): string | undefined {
  // Sites write escapes such as `\-`, which only the older syntax allows.
  return ['uy', 'y'].find((flags) => {
    try {
      return new RegExp(pattern, flags);
    } catch {
      return false;
    }
  });
}

function boundsOf(token: string): [number, number] | undefined {
  const bounds = BOUNDS.get(token.charAt(0)) ?? /^\{(\d+(?:,\d*)?)\}/.exec(token)?.[1];
  if (bounds === undefined) return undefined;
  const [least = '', most = least] = bounds.split(',');
  return [Number(least), most === '' ? Number.POSITIVE_INFINITY : Number(most)];
}

/** Reads tokens, last one first in the list, up to the end of a group. The syntax is known to be valid. */
function parse(tokens: string[], flags: string): Matcher {
  let parts: Matcher[] = [];
  const options = [parts];
  for (let token = tokens.pop(); token !== undefined && token !== ')'; token = tokens.pop()) {
    const bounds = boundsOf(token);
    if (token === '|') {
      parts = [];
      options.push(parts);
    } else if (bounds) parts.push(repeat(parts.pop() ?? sequence([]), ...bounds));
    else if (token === '(?=' || token === '(?!') parts.push(lookahead(parse(tokens, flags), token === '(?='));
    else parts.push(token.startsWith('(') ? parse(tokens, flags) : atom(new RegExp(token, flags)));
  }
  return choice(options.map(sequence));
}

function compile(pattern: string, spend: Spend): Matcher | undefined {
  const tokens = pattern.match(TOKEN) ?? [];
  // A Unicode property takes V8 far longer to compile than anything else.
  spend(pattern.length * 30 + (pattern.split(/\\p/i).length - 1) * 3000);
  const flags = flagsFor(pattern);
  const isTooNested = tokens.filter((token) => token.startsWith('(')).length > MOST_GROUPS;
  if (!flags || isTooNested || tokens.some((token) => UNSUPPORTED.test(token))) return undefined;
  try {
    return parse(tokens.toReversed(), flags);
  } catch {
    return undefined;
  }
}

/**
 * A schema's patterns, matched by sets of positions, so that nothing backtracks and every step is paid for.
 * RE2 in JavaScript would add 150 kB to each start of the worker, and has no lookahead.
 */
export class Patterns {
  readonly #compiled = new Map<string, Matcher | undefined>();

  /** Whether the text matches, or `undefined` if the pattern cannot be run. */
  test(pattern: string, text: string, spend: Spend): boolean | undefined {
    if (pattern.length > LONGEST_PATTERN) return undefined;
    if (!this.#compiled.has(pattern)) this.#compiled.set(pattern, compile(pattern, spend));
    const matcher = this.#compiled.get(pattern);
    if (!matcher) return undefined;
    const isAnchored = /^\^[^|]*$/.test(pattern);
    spend(pattern.length / 16 + (isAnchored ? 0 : text.length));
    const starts = new Set([0]);
    for (let at = 1; !isAnchored && at <= text.length; at++) starts.add(at);
    return matcher(starts, text, spend).size > 0;
  }
}
