import { type JSONVisitor, type ParseError, parse, printParseErrorCode, visit } from 'jsonc-parser';
import { decodeText } from '../protocol/decode-text';
import { positionAfter, positionOfInvalidBytes } from '../protocol/file-position';
import { isObject, type Json, type JsonObject, parseJson } from '../protocol/json';
import { isLargerThan, LIMITS } from '../protocol/limits';
import { messageOf } from '../protocol/message-of';
import type { ToolDefinition } from '../protocol/tool';
import { bytesUpTo, openInput } from './files';

/** One tool of a file. One that cannot be read keeps its place, so that output lines match input entries. */
export type ToolEntry = { definition: ToolDefinition } | { name: string | null; problem: string };

/** A member by any of its spellings: `inputSchema`, `input_schema`, `InputSchema`. */
function member(object: JsonObject, ...names: string[]): Json | undefined {
  const key = Object.keys(object).find((candidate) => names.includes(candidate.toLowerCase().replace(/[ _-]/g, '')));
  return key === undefined ? undefined : (object[key] ?? undefined);
}

function isTooLarge(value: Json): boolean {
  try {
    return isLargerThan(JSON.stringify(value), LIMITS.definitionBytes);
  } catch {
    return true;
  }
}

export function toolEntry(value: Json): ToolEntry {
  if (!isObject(value)) return { name: null, problem: 'It is not an object.' };
  // Function-calling APIs wrap the definition.
  const tool = isObject(value.function) && value.name === undefined ? value.function : value;
  const [name, title, description = ''] = [member(tool, 'name'), member(tool, 'title'), member(tool, 'description')];
  if (typeof name !== 'string' || name.trim() === '') return { name: null, problem: 'It has no name.' };
  if (typeof description !== 'string') return { name, problem: 'Its description is not text.' };
  const hints = member(tool, 'annotations');
  const annotations = isObject(hints) ? hints : undefined;
  const shown = title ?? annotations?.title;
  const inputSchema = member(tool, 'inputschema', 'parameters');
  if (isTooLarge([name, description, shown ?? null, inputSchema ?? null])) {
    return { name, problem: `It is larger than ${LIMITS.definitionBytes / 1024} kB, or nested too deeply.` };
  }
  return {
    definition: { name, title: typeof shown === 'string' ? shown : undefined, description, inputSchema, annotations },
  };
}

function checkCount(count: number): void {
  if (count <= LIMITS.toolsPerFile) return;
  throw new Error(`A file can hold ${LIMITS.toolsPerFile.toLocaleString('en')} tools at most. Split it.`);
}

/** Parsing `[[[…` takes fifty times its size, so the brackets are counted first. */
function checkBrackets(text: string): void {
  const opening = /[[{]/g;
  for (let count = 1; opening.test(text); count++) {
    if (count <= LIMITS.bracketsPerFile) continue;
    throw new Error(
      `A file can hold ${LIMITS.bracketsPerFile.toLocaleString('en')} objects and lists at most. Split it.`,
    );
  }
}

/** A list, one tool, `{ tools }`, or the answer to MCP's `tools/list`. */
function entriesIn(value: Json): ToolEntry[] {
  const holder = isObject(value) && isObject(value.result) ? value.result : value;
  const listed = isObject(holder) ? member(holder, 'tools') : holder;
  const tools = Array.isArray(listed) ? listed : [value];
  checkCount(tools.length);
  return tools.map(toolEntry);
}

/** JSON, with the comments and trailing commas that people leave in it. It stops at the first fault. */
function parseLoosely(text: string): { value: Json } | { error: ParseError | undefined } {
  const strict = parseJson(text);
  if (strict !== undefined) return { value: strict };
  const options = { allowTrailingComma: true };
  let first: ParseError | undefined;
  const onError: JSONVisitor['onError'] = (error, offset, length) => {
    first = { error, offset, length };
    throw first;
  };
  try {
    visit(text, { onError }, options);
    return { value: parse(text, [], options) };
  } catch {
    return { error: first };
  }
}

function syntaxError(text: string, error: ParseError | undefined): Error {
  if (!error) return new Error('The file is neither JSON nor JSON Lines.');
  const { line, column } = positionAfter(text.slice(0, error.offset));
  const cause = printParseErrorCode(error.error)
    .replace(/(?<=.)[A-Z]/g, ' $&')
    .toLowerCase();
  return new Error(`The file is neither JSON nor JSON Lines: ${cause} at line ${line}, column ${column}.`);
}

/** The lines that are neither empty nor a comment. */
function linesOf(text: string): { line: string; number: number }[] {
  const lines = [];
  let number = 0;
  for (const [written] of text.matchAll(/[^\r\n]*(?:\r\n|\r|\n|$)/g)) {
    number++;
    // Joining files leaves a byte order mark at the start of a line.
    const line = written.trim();
    if (line !== '' && !/^(?:\/\/|#)/.test(line)) lines.push({ line, number });
    if (lines.length > LIMITS.toolsPerFile) break;
  }
  return lines;
}

export function readTools(content: string): ToolEntry[] {
  // Text copied from a chat or a README comes in a code fence. Its lines stay, so that line numbers hold.
  const text = content.replace(/^```\w*[ \t]*$/gm, '');
  if (text.trim() === '') throw new Error('The file is empty.');
  checkBrackets(text);
  const whole = parseLoosely(text);
  if ('value' in whole) return entriesIn(whole.value);
  const lines = linesOf(text).map(({ line, number }) => ({ line, number, ...parseLoosely(line.replace(/,$/, '')) }));
  // A broken, indented file has whole objects on some lines too, but it opens with a bracket that stays open.
  const isIndented = /^\[|[{[]$/.test(lines[0]?.line ?? '') && !('value' in (lines[0] ?? {}));
  if (isIndented || !lines.some((line) => 'value' in line && isObject(line.value)))
    throw syntaxError(text, whole.error);
  checkCount(lines.length);
  const entries: ToolEntry[] = [];
  for (const line of lines) {
    const found =
      'value' in line ? entriesIn(line.value) : [{ name: null, problem: `Line ${line.number} is not JSON.` }];
    checkCount(entries.push(...found));
  }
  return entries;
}

function textOf(bytes: Uint8Array): string {
  try {
    return decodeText(bytes);
  } catch (cause) {
    const { line, column } = positionOfInvalidBytes(bytes);
    throw new Error(`Line ${line}, column ${column}: ${messageOf(cause)}`, { cause });
  }
}

/** The tools of a file of JSON or JSON Lines, in order. `-` is standard input. */
export async function readToolFile(path: string): Promise<ToolEntry[]> {
  const { stream } = await openInput(path);
  const bytes = await bytesUpTo(stream, LIMITS.toolFileBytes);
  if (!bytes) throw new Error(`A file of tools can be ${LIMITS.toolFileBytes / 1024 ** 2} MB at most. Split it.`);
  return readTools(textOf(bytes));
}
