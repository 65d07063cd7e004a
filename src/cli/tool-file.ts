import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { LINE_END, positionAfter } from '../protocol/file-position';
import { isObject, type Json, type JsonObject, parseJson } from '../protocol/json';
import { isLargerThan, LIMITS } from '../protocol/limits';
import type { ToolDefinition } from '../protocol/tool';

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

/** A list, one tool, `{ tools }`, or the answer to MCP's `tools/list`. */
function entriesIn(value: Json): ToolEntry[] {
  if (Array.isArray(value)) return value.map(toolEntry);
  const holder = isObject(value) && isObject(value.result) ? value.result : value;
  const tools = isObject(holder) ? member(holder, 'tools') : undefined;
  return Array.isArray(tools) ? tools.map(toolEntry) : [toolEntry(value)];
}

/** JSON, with the comments and trailing commas that people leave in it. */
function parseLoosely(text: string): { value: Json } | { error: ParseError | undefined } {
  const strict = parseJson(text);
  if (strict !== undefined) return { value: strict };
  const errors: ParseError[] = [];
  try {
    const value: Json | undefined = parse(text, errors, { allowTrailingComma: true });
    return value === undefined || errors.length > 0 ? { error: errors[0] } : { value };
  } catch {
    return { error: undefined };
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

/** The tools of a file of JSON or JSON Lines, in order. */
export function readTools(content: string): ToolEntry[] {
  // Text copied from a chat or a README comes in a code fence. Its lines stay, so that line numbers hold.
  const text = content.replace(/^```\w*[ \t]*$/gm, '');
  if (text.trim() === '') throw new Error('The file is empty.');
  const whole = parseLoosely(text);
  if ('value' in whole) return entriesIn(whole.value);
  const lines = text
    .split(LINE_END)
    // Joining files leaves a byte order mark at the start of a line.
    .map((line, at) => ({ line: line.trim(), number: at + 1 }))
    .filter(({ line }) => line !== '' && !/^(?:\/\/|#)/.test(line))
    .map(({ line, number }) => ({ line, number, ...parseLoosely(line.replace(/,$/, '')) }));
  // A broken, indented file has whole objects on some lines too, but it opens with a bracket that stays open.
  const isIndented = /^\[|[{[]$/.test(lines[0]?.line ?? '') && !('value' in (lines[0] ?? {}));
  if (isIndented || !lines.some((line) => 'value' in line && isObject(line.value)))
    throw syntaxError(text, whole.error);
  return lines.flatMap((line) =>
    'value' in line ? entriesIn(line.value) : [{ name: null, problem: `Line ${line.number} is not JSON.` }],
  );
}
