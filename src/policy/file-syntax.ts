import { type JSONVisitor, printParseErrorCode, visit } from 'jsonc-parser';

/** What is wrong with a file, and at which UTF-16 offset. */
export class FileFault extends Error {
  constructor(
    readonly offset: number,
    message: string,
  ) {
    super(message);
  }
}

/** Twice what a ruleset needs. The parser recurses, so a file must not choose its depth. */
const DEEPEST = 16;

const CAUSES: Record<string, string> = {
  InvalidNumberFormat: 'This is not a valid number',
  UnexpectedEndOfNumber: 'This is not a valid number',
  PropertyNameExpected: 'Expected a field name in double quotes',
  ValueExpected: 'Expected a value',
  ColonExpected: 'Expected a colon after the field name',
  CommaExpected: 'Expected a comma before this',
  CloseBraceExpected: 'Expected a closing }',
  CloseBracketExpected: 'Expected a closing ]',
  EndOfFileExpected: 'There is more text after the end of the ruleset',
  UnexpectedEndOfComment: 'This comment is never closed with */',
  UnexpectedEndOfString: 'This text has no closing quote',
  InvalidUnicode: 'A \\u in this text needs four hex digits',
  InvalidEscapeCharacter: 'A backslash in this text must be written \\\\',
  InvalidCharacter: 'This text holds a control character, such as a tab',
};

export function quoted(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}

function strayText(found: string): string {
  if (/^[“”„‘’']/.test(found)) return 'Use straight double quotes (") around names and text';
  if (/^[\p{Z}\p{C}]/u.test(found)) {
    const code = found.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0');
    return `Remove the invisible character U+${code}`;
  }
  return `Did not expect ${quoted(found)}. Names and text go in double quotes; true and false are lower case`;
}

/** Told of each part of a file in turn. `key` is the name or index that a value has in what holds it. */
type Reader = {
  field?(name: string, offset: number): void;
  /** An object or a list comes empty, and is followed by its contents and by `close`. */
  value(value: unknown, key: string | number, offset: number, depth: number): void;
  close?(): void;
};

/**
 * Walks JSON with comments and trailing commas, and stops at the first fault. It builds no syntax tree, which takes a
 * hundred times the size of the file.
 */
export function walk(text: string, reader: Reader): void {
  const keys: (string | number)[] = [''];
  function onValue(value: unknown, offset: number): void {
    const depth = keys.length - 1;
    const key = keys[depth] ?? '';
    reader.value(value, key, offset, depth);
    if (typeof key === 'number') keys[depth] = key + 1;
  }
  function enter(empty: object, offset: number): void {
    if (keys.length > DEEPEST) throw new FileFault(offset, 'This is nested deeper than any ruleset');
    onValue(empty, offset);
    keys.push(0);
  }
  function leave(): void {
    keys.pop();
    reader.close?.();
  }
  const visitor: JSONVisitor = {
    onObjectBegin: (offset) => enter({}, offset),
    onArrayBegin: (offset) => enter([], offset),
    onObjectEnd: leave,
    onArrayEnd: leave,
    onLiteralValue: onValue,
    onObjectProperty(name, offset) {
      keys[keys.length - 1] = name;
      reader.field?.(name, offset);
    },
    onError(code, offset, length) {
      throw new FileFault(offset, CAUSES[printParseErrorCode(code)] ?? strayText(text.slice(offset, offset + length)));
    },
  };
  visit(text, visitor, { allowTrailingComma: true, allowEmptyContent: true });
}
