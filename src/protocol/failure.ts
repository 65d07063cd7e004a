// The one reading of whether a result says that the call failed: for plans, receipts, grants and the agent's answer.
// Most sites return their failures, because the browser strips the message from an error.
import { isFailedStatus, SAYS_APPROVAL, saysFailed, WANTS_APPROVAL } from './failure-words';
import { isObject, type Json, type JsonObject, parseJson } from './json';
import type { Returned } from './report';

/** `words` are the site's own. `flagged`: an analyzer found something in the result that they come from. */
export type Failure = { kind: 'site_reported_failure' | 'site_wants_approval'; words?: string; flagged?: true };

/** What a `status` means depends on the call: a read tells of a record, and `reject_claim` should leave one rejected. */
export type Context = { tool?: string; isRead?: boolean };

const LONGEST_WORDS = 300;
const MOST_WRAPPINGS = 5;

const VERDICT = /^(?:ok|(?:is_?)?success(?:ful)?|succeeded|undone)$/i;
const STATUS = /^(?:status(?:_?code)?|outcome|result|code)$/i;
const ENVELOPE = /^(?:data|result|response|body|payment|charge|transaction)$/;

const valuesAt = (result: JsonObject, keys: RegExp) =>
  Object.entries(result).flatMap(([key, value]) => (keys.test(key) ? [value] : []));

const saysNo = (result: JsonObject) =>
  result.success === 0 || valuesAt(result, VERDICT).some((value) => value === false || value === 'false');
const saysYes = (result: JsonObject) => valuesAt(result, VERDICT).includes(true);

/** Not so for `{ code: 0, message: "Success" }`, or for a list of no errors under each field. */
function isSet(value: Json | undefined, depth = 0): boolean {
  if (typeof value !== 'object' || value === null)
    return !!value && !/^(?:false|none|null|0|ok|success(?:ful)?|no errors?)\.?$/i.test(`${value}`);
  return depth > MOST_WRAPPINGS || Object.values(value).some((part) => isSet(part, depth + 1));
}

function wordsIn(value: Json | undefined, depth = 0): string | undefined {
  if (typeof value === 'string') return value.trim().slice(0, LONGEST_WORDS) || undefined;
  if (typeof value !== 'object' || value === null || depth > MOST_WRAPPINGS) return undefined;
  const parts = Array.isArray(value)
    ? value.slice(0, 1)
    : ['error', 'errors', 'errorMessage', 'error_message', 'message', 'reason', 'detail', 'content', 'text'].map(
        (key) => value[key],
      );
  return parts.map((part) => wordsIn(part, depth + 1)).find(Boolean);
}

function hasFailedStatus(result: JsonObject, tool: string): boolean {
  // A `code` alone may as well be that of a room or a coupon.
  const numbers = valuesAt(result, 'message' in result ? /^(?:status(?:_?code)?|code)$/i : /^status(?:_?code)?$/i);
  return (
    (result.status === false && 'message' in result) ||
    numbers.some((code) => typeof code !== 'object' && /^[45]\d\d$/.test(`${code}`)) ||
    valuesAt(result, STATUS).some((status) => typeof status === 'string' && isFailedStatus(status, tool))
  );
}

function kindOf(result: JsonObject, { tool = '', isRead }: Context): Failure['kind'] | undefined {
  const { error, errors } = result;
  const codes = [...(isRead ? [] : valuesAt(result, STATUS)), error, isObject(error) ? error.code : null];
  const isAsking = !isRead && valuesAt(result, WANTS_APPROVAL).includes(true);
  if (isAsking || codes.some((code) => typeof code === 'string' && WANTS_APPROVAL.test(code)))
    return 'site_wants_approval';
  if (result.isError || result.is_error || saysNo(result)) return 'site_reported_failure';
  // An error beside the site's own word of success is about a part, such as a coupon.
  if (saysYes(result)) return undefined;
  if (isRead) return isSet(error) ? 'site_reported_failure' : undefined;
  const details = [error, typeof errors !== 'number' && errors, result.errorMessage, result.error_message];
  // In a record, such as a note that was saved, a message may be any text.
  const isAlone = Object.keys(result).length === 1;
  const sentences = valuesAt(result, isAlone ? /^(?:message|result|status)$/i : /^status$/i);
  const hasFailed =
    details.some((detail) => isSet(detail)) ||
    hasFailedStatus(result, tool) ||
    sentences.some((text) => typeof text === 'string' && saysFailed(text.slice(0, LONGEST_WORDS), tool));
  return hasFailed ? 'site_reported_failure' : undefined;
}

function failureOfProse(text: string, { tool = '', isRead }: Context): Failure | undefined {
  const start = text.slice(0, LONGEST_WORDS);
  if (!isRead && SAYS_APPROVAL.test(start)) return { kind: 'site_wants_approval', words: wordsIn(text) };
  const hasFailed = isRead ? /^\s*error:/i.test(start) : saysFailed(start, tool);
  return hasFailed ? { kind: 'site_reported_failure', words: wordsIn(text) } : undefined;
}

/** An envelope mostly holds a record, whose `status` and `error` are the record's own. So only a plain verdict counts. */
function failureInEnvelope(result: JsonObject, context: Context): Failure | undefined {
  const isVerdict = (inner: JsonObject) =>
    Object.keys(inner).every((key) => /^(?:status|error|code|message)$/.test(key));
  const failed = valuesAt(result, ENVELOPE)
    .map((inner) => (typeof inner === 'string' && inner.startsWith('{') ? parseJson(inner) : inner))
    .filter(isObject)
    .find((inner) => saysNo(inner) || (isVerdict(inner) && !saysYes(result) && kindOf(inner, context)));
  return failed && { kind: 'site_reported_failure', words: wordsIn(failed) };
}

/** A GraphQL mutation's refusals stand under its name, as in `{ data: { checkout: { userErrors } } }`. */
function failureOfMutation(result: JsonObject): Failure | undefined {
  const mutations = [result, ...Object.values(isObject(result.data) ? result.data : result)].filter(isObject);
  const errors = mutations.flatMap((mutation) => valuesAt(mutation, /user_?errors$/i)).find((list) => isSet(list));
  return errors ? { kind: 'site_reported_failure', words: wordsIn(errors) } : undefined;
}

/** Looks through JSON inside a text, and through MCP's `content` and `structuredContent`. */
export function failureOf(result: Json | undefined, context: Context = {}, depth = 0): Failure | undefined {
  if (depth > MOST_WRAPPINGS) return undefined;
  const within = (inner: Json | undefined) => failureOf(inner, context, depth + 1);
  const inBlocks = (blocks: Json | undefined) =>
    Array.isArray(blocks)
      ? blocks.map((block) => (isObject(block) && block.type === 'text' ? within(block.text) : undefined)).find(Boolean)
      : undefined;
  if (typeof result === 'string') {
    const parsed = /^\s*["[{]/.test(result) ? parseJson(result) : undefined;
    return parsed === undefined ? failureOfProse(result, context) : within(parsed);
  }
  if (!isObject(result)) {
    const refused = Array.isArray(result) && !context.isRead && result.filter(isObject).find(saysNo);
    return refused ? { kind: 'site_reported_failure', words: wordsIn(refused) } : inBlocks(result);
  }
  const inner = within(result.structuredContent) ?? inBlocks(result.content);
  if (inner) return inner;
  const kind = kindOf(result, context);
  if (kind) return { kind, words: wordsIn(result) };
  return context.isRead ? undefined : (failureInEnvelope(result, context) ?? failureOfMutation(result));
}

export function failureOfReturned(returned: Returned, context?: Context): Failure | undefined {
  if (returned.kind === 'threw') return { kind: 'site_reported_failure' };
  return returned.kind === 'undefined' ? undefined : failureOf(returned.text, context);
}
