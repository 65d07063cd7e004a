import { type Node, parseTree, printParseErrorCode, visit } from 'jsonc-parser';

/** What is wrong with a file, and at which UTF-16 offset. */
export class FileFault extends Error {
  constructor(
    readonly offset: number,
    message: string,
  ) {
    super(message);
  }
}

const OPTIONS = { allowTrailingComma: true };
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

/** JSON with comments and trailing commas. It stops at the first fault. */
export function syntaxTree(text: string): Node {
  let depth = 0;
  const enter = (offset: number) => {
    if (++depth > DEEPEST) throw new FileFault(offset, 'This is nested deeper than any ruleset');
  };
  const leave = () => void depth--;
  const onError = (code: Parameters<typeof printParseErrorCode>[0], offset: number, length: number) => {
    throw new FileFault(offset, CAUSES[printParseErrorCode(code)] ?? strayText(text.slice(offset, offset + length)));
  };
  const visitor = { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave, onError };
  visit(text, visitor, { ...OPTIONS, allowEmptyContent: true });
  const tree = parseTree(text, [], OPTIONS);
  if (!tree) throw new FileFault(0, 'The file is empty');
  return tree;
}
