import { decodeText } from '../protocol/decode-text';
import { type Position, positionAfter, positionOfInvalidBytes } from '../protocol/file-position';
import { isLargerThan, LIMITS } from '../protocol/limits';
import { messageOf } from '../protocol/message-of';
import { folded, respelled, type Vocabulary, vocabularyOf } from './file-spelling';
import { FileFault, walk } from './file-syntax';
import { issueSentence, issueWording } from './issue-wording';
import { rulesetJsonSchema } from './json-schema';
import type { Ruleset } from './ruleset';
import { rulesetSchema } from './ruleset-schema';

/** A fault of the whole file, such as its size, has no position. */
export type FileError = { cause: string } & Partial<Position>;
export type ParsedFile = { ok: true; ruleset: Ruleset } | { ok: false; error: FileError };

export const TOO_LARGE: FileError = { cause: 'A ruleset can be 2 MB at most.' };

let vocabulary: Vocabulary | undefined;

type Found = { value: unknown; offset: number; depth: number };

/** The value at a path or, where a field is missing, the one that should hold it. */
function nearest(text: string, path: PropertyKey[]): Found {
  let found: Found | undefined;
  let isPast = false;
  walk(text, {
    value(value, key, offset, depth) {
      isPast ||= found !== undefined && depth <= found.depth;
      if (isPast || depth > path.length || depth !== (found?.depth ?? -1) + 1) return;
      if (depth === 0 || folded(String(key)) === folded(String(path[depth - 1]))) found = { value, offset, depth };
    },
  });
  if (!found) throw new FileFault(0, 'The file is empty');
  return found;
}

function readRuleset(text: string): Ruleset {
  const { value: format, offset, depth } = nearest(text, ['format']);
  if (depth === 0) {
    throw new FileFault(offset, 'This is not a ruleset, which is one object with "format": "hatchway-rules"');
  }
  if (typeof format !== 'string' || folded(format) !== folded('hatchway-rules')) {
    throw new FileFault(offset, 'This is another kind of file. A ruleset has "format": "hatchway-rules"');
  }
  vocabulary ??= vocabularyOf(rulesetJsonSchema());
  const parsed = rulesetSchema.safeParse(respelled(text, vocabulary), { error: issueWording });
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new FileFault(nearest(text, issue?.path ?? []).offset, issue ? issueSentence(issue) : 'Invalid ruleset');
}

/** Reads a ruleset as people write one: with comments, trailing commas, and names in any letter case. */
export function parseRulesetText(source: string): ParsedFile {
  if (isLargerThan(source, LIMITS.ruleFileBytes)) return { ok: false, error: TOO_LARGE };
  const text = source.replace(/^\ufeff+/, '');
  try {
    return { ok: true, ruleset: readRuleset(text) };
  } catch (fault) {
    if (!(fault instanceof FileFault)) throw fault;
    return { ok: false, error: { cause: `${fault.message}.`, ...positionAfter(text.slice(0, fault.offset)) } };
  }
}

export function parseRulesetFile(bytes: Uint8Array): ParsedFile {
  if (bytes.length > LIMITS.ruleFileBytes) return { ok: false, error: TOO_LARGE };
  let text: string;
  try {
    text = decodeText(bytes);
  } catch (error) {
    return { ok: false, error: { cause: messageOf(error), ...positionOfInvalidBytes(bytes) } };
  }
  return parseRulesetText(text);
}

export function fileErrorSentence({ cause, line, column }: FileError): string {
  return line === undefined ? cause : `Line ${line}, column ${column}: ${cause}`;
}

/** Indented, unless that would make it too large to be imported again. */
export function rulesetFileText(ruleset: Ruleset): string {
  const indented = `${JSON.stringify(ruleset, null, 2)}\n`;
  return isLargerThan(indented, LIMITS.ruleFileBytes) ? JSON.stringify(ruleset) : indented;
}
