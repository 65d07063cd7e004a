// Reads what was typed into the search.
import { wordsOf } from './search-text';

/** Something that the index can look for: a whole word, or text within a word. */
export type Clue = { text: string; isWord?: true };

/** A row matches a search if it matches each term. */
export type Term = {
  /** The row that shows this event matches, whatever its text. */
  seq?: number;
  isIn(text: string): boolean;
  /** Text that matches has all the clues of at least one of these lists. */
  clues: Clue[][];
};

/** A number with spaces between its thousands is one term only if it has decimals: `12 345` may be two events. */
const TERM = /(?<!\S)\p{Sc}?\d{1,3}(?:\s\d{3})+[.,]\d+\S*|\S+/gu;
/** Quotes, and the comma of a list, are no part of what is sought. */
const ENCLOSING = /^["“”]+|["“”,]+$/g;
/** As the verifier, a row and `evidence` write it: `Event 12`, `#12`, `[12, 13]`. */
const SEQ = /^\[?#?([1-9]\d{0,14})[,.:\]]?$/;
const AMOUNT = /^\p{Sc}?([-−+]?)\p{Sc}?([\d.,'’\s]+)\p{Sc}?$/u;
/** With a decimal point, and with a decimal comma. `1,234` is read both ways. */
const NOTATIONS = [
  /^(0?|[1-9]\d*|[1-9]\d{0,2}(?:[,'’\s]\d{3})+)(?:\.(\d*))?$/,
  /^(0|[1-9]\d*|[1-9]\d{0,2}(?:[.'’\s]\d{3})+)(?:,(\d+))?$/,
];

/** Without separators or needless zeros. */
type Decimal = { isNegative: boolean; whole: string; fraction: string };

export function termsOf(search: string): Term[] {
  const typed = search.toLowerCase().replace(/(?<!\S)event\s+#?(?=[1-9]\d*[,.:]?(?!\S))/g, '#');
  return (typed.match(TERM) ?? []).map((term) => {
    const text = term.replace(ENCLOSING, '') || term;
    const numbers = decimalsOf(text);
    const patterns = numbers.map(patternOf);
    const seq = SEQ.exec(text)?.[1];
    return {
      seq: seq === undefined ? undefined : Number(seq),
      isIn: (rowText) => rowText.includes(text) || patterns.some((pattern) => pattern.test(rowText)),
      clues: [wordsOf(text).map((word) => ({ text: word })), ...numbers.flatMap(cluesOf)],
    };
  });
}

function decimalsOf(text: string): Decimal[] {
  const [, sign = '', digits = ''] = AMOUNT.exec(text) ?? [];
  if (!/\d/.test(digits)) return [];
  const readings = NOTATIONS.flatMap((notation) => {
    const [isRead, whole = '', fraction = ''] = notation.exec(digits) ?? [];
    const isNegative = sign !== '' && sign !== '+';
    return isRead
      ? [{ isNegative, whole: whole.replace(/\D/g, '') || '0', fraction: fraction.replace(/0+$/, '') }]
      : [];
  });
  return [...new Map(readings.map((number) => [JSON.stringify(number), number])).values()];
}

const thousandsOf = (whole: string) => whole.split(/(?=(?:\d{3})+$)/);

/** Every spelling of the number, but not as a part of another: 777.5 is not in 1777.5 or 777.55. */
function patternOf({ isNegative, whole, fraction }: Decimal): RegExp {
  const grouped = thousandsOf(whole).join("[,.'’ \\u00a0\\u202f]");
  const decimals = fraction ? `[.,]${fraction}0*` : '(?:[.,]00?)?';
  const before = isNegative ? '[-−]\\p{Sc}?' : "(?<![\\p{L}\\p{N}#]|\\d[.,'’])";
  return new RegExp(`${before}(?:${whole}|${grouped})${decimals}(?![\\p{L}\\p{N}]|[.,'’]\\d)`, 'u');
}

function cluesOf({ whole, fraction }: Decimal): Clue[][] {
  const groups = thousandsOf(whole);
  return (groups.length > 1 ? [[whole], groups] : [groups]).map((words) => [
    ...words.map((text): Clue => ({ text, isWord: true })),
    ...(fraction ? [{ text: fraction }] : []),
  ]);
}
