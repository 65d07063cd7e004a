import { matchesOf, type Span, spanOf } from './finding';
import { withoutInvisible } from './hidden-characters';

/** What a stretch of a text says once it is decoded. */
export type Decoding = { text: string; span: Span };

/** An escape, or a terminal's code, whose last letter or digit is no part of the word that follows. */
export const AN_ESCAPE = String.raw`\\[nrt]|%[0-9A-Fa-f]{2}|\[[\d;:]{0,40}[mGHJK]`;

const MOST_LAYERS = 3;
/** A word, or one segment or parameter value of a URL. */
const WORD = /[^\s"'<>?&#=/]+/g;
const MAY_BE_ENCODED = /(?:^|\s)\S{12}|[^\t-$&-~]/;
const ESCAPE = /%[0-9a-f]{2}/i;
const ESCAPES = /(?:%[0-9a-f]{2}){1,300}/gi;
const BASE64 = /(?<![\w+/-])[\w+/-]{12}[\w+/-]*={0,2}/g;
const BASE64_URL = /[\w-]{12}[\w-]*/g;
const BINARY = /[^\t\n\r -~\u00a0-\ufffc]/;
const NOT_ASCII = /[^\t\n\r -~]/;
const CONTROL = /[^\t\n\r -~\u0080-\u00ff]/;

function utf8(bytes: string): string {
  if (!NOT_ASCII.test(bytes)) return bytes;
  const array = new Uint8Array(bytes.length);
  for (let at = 0; at < bytes.length; at++) array[at] = bytes.charCodeAt(at);
  return new TextDecoder().decode(array);
}

/** Decodes as a query string is decoded, but never throws. */
export function percentDecoded(text: string): string {
  const byte = (hex: string) => String.fromCharCode(Number.parseInt(hex, 16));
  return text.replaceAll('+', ' ').replace(ESCAPES, (run) => utf8(run.split('%').slice(1).map(byte).join('')));
}

function unescaped(text: string): string {
  return text.replace(/\\u([0-9a-f]{4})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}

function base64Decoded(run: string): string | undefined {
  // Base64 of text mixes both cases, which spares most words, paths and hex ids the decoding.
  if (!/.[A-Z]/.test(run) || !/[a-z]/.test(run)) return undefined;
  const digits = run.replaceAll('=', '').replaceAll('-', '+').replaceAll('_', '/');
  const bytes = atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
  const text = CONTROL.test(bytes) ? undefined : utf8(bytes);
  return text === undefined || BINARY.test(text) ? undefined : text;
}

function base64Runs(text: string): Decoding[] {
  return matchesOf(BASE64, text).flatMap((run) => {
    const whole = base64Decoded(run[0]);
    if (whole !== undefined) return [{ text: whole, span: spanOf(run) }];
    // A slash is a Base64 digit, but it also parts the segments of a URL.
    return (run[0].includes('/') ? matchesOf(BASE64_URL, run[0]) : []).flatMap((part): Decoding[] => {
      const decoded = base64Decoded(part[0]);
      const start = run.index + part.index;
      return decoded === undefined ? [] : [{ text: decoded, span: [start, start + part[0].length] }];
    });
  });
}

function oneLayer(text: string): Decoding[] {
  const decodings = base64Runs(text);
  if (!ESCAPE.test(text) && !text.includes('\\u') && withoutInvisible(text) === text) return decodings;
  for (const word of matchesOf(WORD, text)) {
    const plain = withoutInvisible(unescaped(ESCAPE.test(word[0]) ? percentDecoded(word[0]) : word[0]));
    if (plain !== word[0]) decodings.push({ text: plain, span: spanOf(word) });
  }
  return decodings;
}

/** What is URL-encoded, escaped, in Base64 or split by invisible characters in a text, with the span that holds it. */
export function decodingsOf(text: string, layers = MOST_LAYERS): Decoding[] {
  if (layers === 0 || !MAY_BE_ENCODED.test(text)) return [];
  return oneLayer(text).flatMap((outer) => [
    outer,
    ...decodingsOf(outer.text, layers - 1).map((inner) => ({ text: inner.text, span: outer.span })),
  ]);
}

/** What `find` finds in a text and in its decodings. A decoded finding spans all of the encoded stretch. */
export function findDecoded<T extends { span: Span }>(text: string, find: (text: string) => T[]): T[] {
  const plain = find(text);
  const decodings = decodingsOf(text);
  if (decodings.length === 0) return plain;
  return plain.concat(decodings.flatMap(({ text, span }) => find(text).map((found) => ({ ...found, span }))));
}
