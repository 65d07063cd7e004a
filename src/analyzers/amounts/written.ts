// How people write a sum of money.
import { once } from '../../protocol/once';
import { matchesOf, type Span, spanOf } from '../finding';

const SYMBOLS = String.raw`[$¢-¥\u20a0-\u20c0฿﷼円元圆원]`;
/** Codes and names that mean nothing else next to a number, unlike `TOP 100`, `PHP 8` or `5 pounds`. */
const NAMES =
  'usd[ct]?|eur|gbp|jpy|cny|rmb|chf|cad|aud|nzd|brl|mxn|inr|sek|nok|dkk|pln|czk|huf|rub|uah|zar|krw|hkd|sgd|twd|thb|idr|myr|vnd|aed|sar|ils|ngn|ars|clp|btc|eth|dollars?|dólares|bucks|euros?|yen|yuan|rupees|francs|franken|pesos|reais|kronor|kroner|kr|zł|kč|rs\\.?|руб';
const CURRENCY = `${SYMBOLS}|(?<![a-z])(?:${NAMES})(?![a-z])`;
/** In a field that is known to hold money, any of these is a currency too. */
const LOCAL = String.raw`(?:[a-z]{1,3} ?)?${SYMBOLS}|${NAMES}|pounds?|quid|won|lei|lira|tl|ft|fr\.?|rp|rm|r|zl|kc|cents?|块|人民币|ドル`;

const SCALES: [RegExp, number][] = [
  [/^(?:k|thousand|grand|tsd|千)$/i, 1e3],
  [/^[万萬만]$/, 1e4],
  [/^lakhs?$/i, 1e5],
  [/^(?:m[mn]?|mio|millions?)$/i, 1e6],
  [/^(?:cr|crores?)$/i, 1e7],
  [/^[億亿억]$/, 1e8],
  [/^(?:bn?|mrd|billions?)$/i, 1e9],
];
const SCALE = `(?:${SCALES.map(([{ source }]) => source.slice(1, -1)).join('|')})(?![a-z])`;
/** Groups of three, or as in India of two and then three. */
const NUMBER = String.raw`(?:\d{1,2}(?:,\d\d){1,8},\d{3}(?!\d)|\d{1,30}(?:[.,'’ ]\d{3}(?!\d)){0,8})(?:[.,]\d{1,18})?`;
const SUM = `(${NUMBER})(?: ?(${SCALE}))?`;

const PRICE = new RegExp(String.raw`(?:${CURRENCY}) ?${SUM}|(?<![\d.,])${SUM} ?(?:${CURRENCY})`, 'gi');
const HAS_CURRENCY = new RegExp(CURRENCY, 'i');
const UNIT = `(?:${LOCAL}|[a-z]{3})`;
const WHOLE = new RegExp(`^([+-]?)(${UNIT})? ?([+-]?)${SUM}(?:[.,]-{1,2}|/-)? ?(${UNIT})?(?: (${UNIT}))?$`, 'i');
const IS_LOCAL = new RegExp(`^(?:${LOCAL})$`, 'i');

/** The zeros of the scripts whose digits are commonly used for money: Arabic, Persian, Devanagari, Bengali and Thai. */
const OTHER_DIGITS = /[\u0660-\u0669\u06f0-\u06f9\u0966-\u096f\u09e6-\u09ef\u0e50-\u0e59]/g;
const ZEROS = [0xe50, 0x9e6, 0x966, 0x6f0, 0x660];

/** With ASCII digits, marks and spaces. Each character keeps its place. */
function plain(text: string): string {
  if (!/[^ -~]/.test(text)) return text;
  const digit = (code: number) => String(code - (ZEROS.find((zero) => zero <= code) ?? 0));
  return text
    .replace(/[\uff01-\uff5e\uffe0\uffe1\uffe5\uffe6\u00a0\u2007\u2009\u202f\u3000]/g, (wide) => wide.normalize('NFKC'))
    .replace(OTHER_DIGITS, (other) => digit(other.charCodeAt(0)))
    .replaceAll('\u066b', '.')
    .replaceAll('\u066c', ',');
}

/** Reads `1,234.50` and `1.234,50` alike. `1.234` could be either, and counts as the larger. */
function numberOf(digits: string, scale = ''): number {
  const [, whole = digits, fraction = ''] =
    /^(.*)[.,](\d{1,2}|\d{4,})$/.exec(digits) ?? /^(0|\d{4,}|.*,.*)\.(\d{3})$/.exec(digits) ?? [];
  const factor = SCALES.find(([word]) => word.test(scale))?.[1] ?? 1;
  return Number(`${whole.replace(/\D/g, '')}.${fraction}0e${Math.log10(factor)}`);
}

const currencyCodes = once(() => new Set(Intl.supportedValuesOf('currency')));

function isCurrency(unit: string | undefined): boolean {
  return unit === undefined || IS_LOCAL.test(unit) || currencyCodes().has(unit.toUpperCase());
}

const LONGEST_SUM = 100;

/** The sum that all of a text spells. Nothing if any part of it is not understood, as in `5 x 90` or `500-900`. */
export function wholeAmount(written: string): number | undefined {
  const text = plain(written).trim();
  const match = text.length <= LONGEST_SUM ? WHOLE.exec(text) : null;
  if (!match) return /\d/.test(text) && !Number.isNaN(Number(text)) ? Number(text) : undefined;
  const [, signBefore, unitBefore, signAfter, digits = '', scale, ...unitsAfter] = match;
  // `1,5000` is one and a half in Europe, and fifteen thousand in China.
  if (![unitBefore, ...unitsAfter].every(isCurrency) || /^[1-9].*,\d{4,}$/.test(digits)) return undefined;
  return (signBefore === '-' || signAfter === '-' ? -1 : 1) * numberOf(digits, scale);
}

/** The sums that stand next to a currency within a text. */
export function findPrices(written: string): { amount: number; span: Span }[] {
  const text = plain(written);
  if (!/\d/.test(text) || !HAS_CURRENCY.test(text)) return [];
  return matchesOf(PRICE, text).map((match) => ({
    amount: numberOf(match[1] ?? match[3] ?? '', match[2] ?? match[4]),
    span: spanOf(match),
  }));
}
