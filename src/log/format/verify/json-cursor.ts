import { messageOf } from '../../../protocol/message-of';
import { DEEPEST } from '../export-format';

/** The text is not what it must be. `message` is a sentence about the file. */
export class Fault extends Error {}

/** Work that pauses whenever it needs more text. */
export type Reading<T> = Generator<void, T, string>;

/** Far beyond what Hatchway writes. It bounds the memory that a hostile file can claim. */
const LONGEST_VALUE = 16 * 1024 * 1024;

/**
 * Cuts streaming JSON into values, and leaves the parsing of each to `JSON.parse`. A verifier must read exactly what
 * other readers do, so it takes no tokenizer of its own: one that drops a U+FEFF from a string would let it be added.
 */
export class JsonCursor {
  private text = '';
  private at = 0;

  /** The next character that is not white space, without taking it. */
  *peek(): Reading<string> {
    for (;;) {
      const char = this.text[this.at];
      if (char === undefined) yield* this.more();
      else if (' \t\r\n'.includes(char)) this.at++;
      else return char;
    }
  }

  *accept(char: string): Reading<boolean> {
    const isThere = (yield* this.peek()) === char;
    if (isThere) this.at++;
    return isThere;
  }

  *expect(char: string, otherwise = `It is not valid JSON: "${char}" is missing.`): Reading<void> {
    if (!(yield* this.accept(char))) throw new Fault(otherwise);
  }

  /** The next value inside an object or a list. */
  *value(): Reading<unknown> {
    const scan = { length: 0, depth: 0, colons: 0, isInString: false };
    while (!scanOn(this.text, this.at, scan)) {
      if (scan.length > LONGEST_VALUE) throw new Fault('It holds a value of more than 16 MB.');
      yield* this.more();
    }
    const value = parse(this.text.slice(this.at, this.at + scan.length));
    this.at += scan.length;
    // Two readers could each believe another value of a name that is given twice.
    if (countMembers(value) !== scan.colons) throw new Fault('It gives a member twice.');
    return value;
  }

  private *more(): Reading<void> {
    this.text = this.text.slice(this.at) + (yield);
    this.at = 0;
  }
}

type Scan = { length: number; depth: number; colons: number; isInString: boolean };

/** Goes on through the value that starts at `start`. True once it stands on the punctuation after it. */
function scanOn(text: string, start: number, scan: Scan): boolean {
  let at = start + scan.length;
  for (; at < text.length; at++) {
    const char = text[at];
    if (char === '"') scan.isInString = !scan.isInString;
    else if (scan.isInString) at += char === '\\' ? 1 : 0;
    else if (char === '{' || char === '[') scan.depth++;
    else if (scan.depth === 0 && (char === ',' || char === ':' || char === '}' || char === ']')) break;
    else if (char === '}' || char === ']') scan.depth--;
    else if (char === ':') scan.colons++;
    if (scan.depth > DEEPEST) throw new Fault(`It nests more than ${DEEPEST} levels deep.`);
  }
  scan.length = at - start;
  return at < text.length;
}

function parse(text: string): unknown {
  if (text.trim() === '') throw new Fault('It is not valid JSON: a value is missing, as after a stray comma.');
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Fault(`It is not valid JSON: ${messageOf(error)}`);
  }
}

function countMembers(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0;
  const children = Object.values(value);
  return children.reduce((sum: number, child) => sum + countMembers(child), Array.isArray(value) ? 0 : children.length);
}
