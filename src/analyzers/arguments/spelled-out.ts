// Fields that are spelled out within one string: the body of a form, the query of a URL, XML or YAML.
import type { JsonObject } from '../../protocol/json';

export const ADDRESS_FIELD = /^(?:url|uri|path|endpoint|route|resource)$/i;
/** Any other field may hold prose that only looks like this. */
const PAYLOAD_FIELD =
  /(?:^|_)(?:body|data|payload|form|params|parameters|args|arguments|fields|changes|patch|update|request|query_?string|xml|ya?ml|manifest|config)$/i;
const FORM_BODY = /^\??[\w.%[\]-]{1,100}=\S*$/;
const XML_FIELD = /<(?:\w{1,40}:)?([\w.-]{1,60})(?:\s[^<>]{0,400})?>([^<>]{1,200})<\//g;
const YAML_FIELD = /^[ \t-]{0,80}([\w.-]{1,60}): {1,8}["']?([^\s"']{1,200})["']?\r?$/gm;

/** `order[status]` is a status. */
const fieldsOf = (pairs: Iterable<[string, string]>): JsonObject[] =>
  Array.from(pairs, ([name, value]) => ({ [name.split(/[[\]]/).findLast((part) => /\D/.test(part)) ?? '']: value }));

const matched = (text: string, pattern: RegExp) =>
  fieldsOf(Array.from(text.matchAll(pattern), ([, name = '', value = '']) => [name, value]));

export function fieldsInQuery(address: string): JsonObject[] {
  return fieldsOf(new URLSearchParams(/\?[^#]*/.exec(address)?.[0]));
}

export function fieldsInPayload(key: string, text: string): JsonObject[] {
  if (!PAYLOAD_FIELD.test(key.replace(/(?<=[a-z])(?=[A-Z])/g, '_'))) return [];
  if (FORM_BODY.test(text)) return fieldsOf(new URLSearchParams(text));
  if (/^\s*<(?:\?xml|(?!html|body|div|p\b|!))/i.test(text)) return matched(text, XML_FIELD);
  // A `body` or `data` is more often that of a note or a message.
  return /(?:body|data)$/i.test(key) ? [] : matched(text, YAML_FIELD);
}
