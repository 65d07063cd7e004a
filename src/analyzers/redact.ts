import { isObject, type Json } from '../protocol/json';
import { findCardNumbers } from './card-numbers';
import { decodingsOf, percentDecoded } from './decodings';
import { matchesOf, replaceSpans, type Span } from './finding';
import { isPasswordField } from './password-fields';
import { rewrite } from './rewrite';
import { findSecrets } from './secrets';

export const REDACTED = '[redacted]';

/** A name, then `=`, `:` or "is", as in a query, a header, a command line, broken JSON or a sentence. */
const NAME =
  /(?<![\w%.[\]\u00c0-\uffff-])([\w%.[\]\u00c0-\uffff-]{2,80})(?:\\{0,3}["'])?(?: ?[=:：]|(?<=password|passphrase|passcode|pin) is:?(?= )) {0,4}/gi;
const QUOTED = /\\{0,3}(["'])(.*?)(?:(?<!\\)\1|\\+\1(?=[,}\s]|$)|$)/my;
const UNQUOTED = /(?:(?:Bearer|Basic|Token) )?[^\s"']+/y;
const PARAMETER = /[^\s&#"']+/y;
/** In a URL these are credentials too: OAuth codes, and the keys and signatures of signed links. */
const URL_CREDENTIAL = /^(?:code|key|sig|sid|session|ticket|(?:x-\w+-)?signature|jsessionid)$/i;
const USERINFO = /(?<=:\/\/)[^\s/?#"']{1,400}(?=@)/g;

function valueSpan(text: string, start: number, inUrl: boolean): Span | undefined {
  QUOTED.lastIndex = start;
  const quoted = QUOTED.exec(text);
  if (quoted) {
    const from = text.indexOf(quoted[1] ?? '', start) + 1;
    return quoted[2] ? [from, from + quoted[2].length] : undefined;
  }
  const pattern = inUrl ? PARAMETER : UNQUOTED;
  pattern.lastIndex = start;
  const [value] = pattern.exec(text) ?? [];
  return value && !/^(?:true|false|null)\b/.test(value) ? [start, start + value.length] : undefined;
}

function findNamedValues(text: string): { span: Span }[] {
  const found = [];
  NAME.lastIndex = 0;
  for (let match = /[=:：]| is/i.test(text) ? NAME.exec(text) : null; match; match = NAME.exec(text)) {
    const name = match[1] ?? '';
    const inUrl = /[?&#;]/.test(text.charAt(match.index - 1));
    if (!isPasswordField(name.includes('%') ? percentDecoded(name) : name) && !(inUrl && URL_CREDENTIAL.test(name)))
      continue;
    const span = valueSpan(text, NAME.lastIndex, inUrl);
    if (!span) continue;
    found.push({ span });
    NAME.lastIndex = span[1];
  }
  return found;
}

function findPrivate(text: string): { span: Span }[] {
  const users = text.includes('://') ? matchesOf(USERINFO, text) : [];
  return [
    ...findCardNumbers(text),
    ...findNamedValues(text),
    ...users.map(({ index, 0: user }): { span: Span } => ({ span: [index, index + user.length] })),
  ];
}

/** What is encoded is searched after what is in plain sight has gone, and the mark itself is no finding. */
function findEncoded(text: string): { span: Span }[] {
  return decodingsOf(text).filter((decoded) =>
    findPrivate(decoded.text).some(({ span }) => !decoded.text.startsWith(REDACTED, span[0])),
  );
}

function without(text: string, findings: { span: Span }[]): string {
  const spans = findings.map(({ span }) => span);
  return spans.length === 0 ? text : replaceSpans(text, spans, REDACTED);
}

/** The text without its secrets, card numbers and named passwords. */
export function redactText(text: string): string {
  if (text.length < 5) return text;
  const plain = without(text, [...findPrivate(text), ...findSecrets(text)]);
  return without(plain, findEncoded(plain));
}

/** A pair such as `{ name: "Authorization", value: "…" }`, as headers and form fields are often listed. */
function namesPassword(holder: Json, isPassword: (key: string) => boolean): boolean {
  if (!isObject(holder)) return false;
  return [holder.name, holder.key, holder.field, holder.type].some(
    (name) => typeof name === 'string' && isPassword(name),
  );
}

/** What the log may keep of a value. It is the same object if nothing had to go. */
export function redact(value: Json, options: { passwordFields?: string[] } = {}): { value: Json; redacted: boolean } {
  const known = new Map(options.passwordFields?.map((name) => [name, true]));
  const isPassword = (key: string) => known.get(key) ?? known.set(key, isPasswordField(key)).get(key) === true;
  const kept = rewrite(value, {
    text: redactText,
    field(key, child, holder) {
      if (child === null || child === '' || typeof child === 'boolean') return undefined;
      return isPassword(key) || (key === 'value' && namesPassword(holder, isPassword)) ? REDACTED : undefined;
    },
  });
  return { value: kept, redacted: kept !== value };
}
