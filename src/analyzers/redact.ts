import type { Json } from '../protocol/json';
import { findCardNumbers } from './card-numbers';
import { decodingsOf } from './decodings';
import { matchesOf, replaceSpans, type Span, spanOf } from './finding';
import { findNamedValues } from './named-values';
import { passwordMembers } from './password-members';
import { type Member, rewrite } from './rewrite';
import { findSecrets } from './secrets';

export const REDACTED = '[redacted]';

const USERINFO = /(?<=:\/\/)[^\s/?#"']{1,400}(?=@)/g;

function findPrivate(text: string, key = ''): { span: Span }[] {
  const users = text.includes('://') ? matchesOf(USERINFO, text).map(spanOf) : [];
  return [...findCardNumbers(text, key), ...[...findNamedValues(text), ...users].map((span) => ({ span }))];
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
export function redactText(text: string, key = ''): string {
  if (text.length < 5) return text;
  const plain = without(text, [...findPrivate(text, key), ...findSecrets(text)]);
  return without(plain, findEncoded(plain));
}

/** What the log may keep of a value. It is the same object if nothing had to go. */
export function redact(value: Json, options: { passwordFields?: string[] } = {}): { value: Json; redacted: boolean } {
  const holdsPassword = passwordMembers(options.passwordFields ?? []);
  const kept = rewrite(value, {
    text: redactText,
    member(place, child) {
      if (child === null || child === '' || typeof child === 'boolean') return undefined;
      return holdsPassword(place) ? REDACTED : undefined;
    },
  });
  return { value: kept, redacted: kept !== value };
}

/** A value with `mask` for each of these fields, wherever it stands. */
export function withFieldsMasked(value: Json, fields: string[], mask: string): Json {
  if (fields.length === 0) return value;
  const member = (place: Member) => ('holder' in place && fields.includes(place.key) ? mask : undefined);
  return rewrite(value, { text: (text) => text, member });
}
