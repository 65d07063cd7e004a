import { matchesOf, type Span, spanOf } from '../finding';
import { withoutCommonplace } from './commonplace';
import { unitsOf } from './fingerprint';

/** A value, in a form that its case and punctuation do not change. */
export type Distinctive = {
  kind: 'email' | 'number' | 'id' | 'passage';
  units: number[];
  span: Span;
  /** Too ordinary to remember from here, but looked for in case a result gave it more weight. */
  ordinary?: boolean;
};

const EMAIL = /(?<![\w.+-])[\w.+-]{1,64}@[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){1,6}/gi;
const NUMBER = /\d(?:[ ().-]{0,2}\d){8,33}/g;
const LONG_NUMBER = /\d{9,34}/g;
const TOKEN = /[a-z\d][\w-]{7}[\w-]*/gi;
const TOKEN_PART = /[a-z\d]{10}[a-z\d]*/gi;
/** A telephone number is the same with and without its country code. */
const LAST_DIGITS = 9;
const SHORT_DIGITS = 8;
const SHORT_NUMBER = /(?<![\da-z])\d{8}(?![\da-z])/gi;
const ACCOUNT_LABEL =
  /(?:account|acct|a\/c|konto|compte|cuenta|conta)[ _.-]?(?:number|nummer|num|no|nr)?[\s"':#.=]{0,6}$/i;
const LONGEST_LABEL = 24;

function isId(token: string): boolean {
  const digits = token.replace(/\D/g, '').length;
  if (digits < 2 || !/[a-z]/i.test(token)) return false;
  if (digits >= 6 && token.length >= 10 && /\d{5}|\d{4}[_-]\d{4}|\d[a-z]+\d/i.test(token)) return true;
  // Letters and digits take turns in a random id, but hardly in a name such as `iphone-15-pro-256gb`.
  return token.split(/[_-]/).some((part) => part.length >= 10 && /\d[a-z]+\d+[a-z]|[a-z]\d+[a-z]+\d/i.test(part));
}

function findIds(text: string): Distinctive[] {
  return matchesOf(TOKEN, text).flatMap((token) => {
    if (!/\d/.test(token[0])) return [];
    const parts = /[_-]/.test(token[0]) ? matchesOf(TOKEN_PART, token[0]).map(([part]) => part) : [];
    return [token[0], ...parts]
      .map((id) => id.slice(0, 256))
      .filter(isId)
      .map(
        (id): Distinctive => ({
          kind: 'id',
          units: unitsOf(id.replace(/[_-]/g, '').toLowerCase()),
          span: spanOf(token),
        }),
      );
  });
}

function findNumbers(text: string): Distinctive[] {
  const runs = matchesOf(NUMBER, text);
  if (runs.length === 0) return [];
  // Numbers side by side read as one run, so the long ones are also taken alone.
  const alone = runs.some(([run]) => /\D/.test(run)) ? matchesOf(LONG_NUMBER, text) : [];
  return runs.concat(alone).flatMap((run): Distinctive[] => {
    const digits = run[0].replace(/\D/g, '').slice(-LAST_DIGITS);
    return /(\d)\1{5}/.test(digits) ? [] : [{ kind: 'number', units: unitsOf(digits), span: spanOf(run) }];
  });
}

/** Eight digits are distinctive only where the text or its key calls them an account. */
function findShortNumbers(text: string, key: string): Distinctive[] {
  return matchesOf(SHORT_NUMBER, text)
    .filter(([digits]) => !/(\d)\1{5}/.test(digits))
    .map((run) => {
      const label =
        run.index === 0 ? key.slice(-LONGEST_LABEL) : text.slice(Math.max(0, run.index - LONGEST_LABEL), run.index);
      return { kind: 'number', units: unitsOf(run[0]), span: spanOf(run), ordinary: !ACCOUNT_LABEL.test(label) };
    });
}

/** E-mail addresses, telephone and account numbers, and long ids. */
export function findValues(text: string, key = ''): Distinctive[] {
  const emails = (text.includes('@') ? matchesOf(EMAIL, text) : []).map(
    (email): Distinctive => ({ kind: 'email', units: unitsOf(email[0].toLowerCase()), span: spanOf(email) }),
  );
  if (text.length < SHORT_DIGITS || !/\d/.test(text)) return emails;
  const rest = withoutCommonplace(text);
  return emails.concat(findIds(rest), findNumbers(rest), findShortNumbers(rest, key));
}
