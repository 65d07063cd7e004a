// What kind of thing a short text states, in the languages that Hatchway reads.
import type { Json } from '../../protocol/json';
import { findPrices } from '../amounts/written';
import { showsPassingTime } from './passing-time';

const word = (list: string) => new RegExp(String.raw`(?<![\p{L}\d])(?:${list})(?![\p{L}\d])`, 'iu');

const TOTAL = word(
  'totals?|totale|totaal|gesamt\\p{L}*|summe|suma|razem|amount due|balance due|due (?:now|today)|to pay|you pay|zu zahlen|[àa] payer|a pagar|att betala|summa|totalt|i alt|yhteensä|do zapłaty|celkem|toplam|итого|합계',
);
const SIDE_TOTAL =
  /^(?!.*\b(?:incl|with|and|after|before|due|to pay|payable))(?:total (?:\p{L}+ )?(?:fees?|tax(?:es)?|vat|discounts?|savings?|shipping)|(?:fees?|tax|vat|discount|shipping) total)\b/iu;
const UNSPACED_TOTAL = /合计|合計|总计|总价|总额|総額|应付|お支払/;
const MONEY = word(
  'price|amount|cost|fees?|fare|rate|tax(?:es)?|vat|shipping|delivery|discount|subtotal|balance|deposit|refund|tip|preis|betrag|prix|montant|precio|importe|preço|valor',
);
/** After `to`, as in `Shipping to 12345`, a number is a place. */
const ENDS_IN_NUMBER = /(?<!\bto [\d ]{0,9})\d[\d.,' ]{0,20}(?:\s?\p{L}{1,3}\.?)?$/u;

const MONTH = 'jan|ene|feb|f[eé]v|m[aä]r|a[pbv]r|ma[iy]|ju[nil]|a[ou]g|ago|aoû|se[pt]|o[ckut]t|nov|d[eéi][cz]';
const DATE = new RegExp(
  [
    String.raw`\b\d{4}[-/.]\d\d?[-/.]\d\d?`,
    String.raw`\b\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)\b`,
    String.raw`\b\d\d?(?:st|nd|rd|th|er|\.)? (?:de |of )?(?:${MONTH})`,
    String.raw`(?<!\p{L})(?:${MONTH})\p{L}{0,7}\.? \d\d?(?:st|nd|rd|th)?\b`,
    String.raw`\d\d?月\d\d?[日号]`,
  ].join('|'),
  'iu',
);
const TIME = /(?<![\d:])\d\d?:\d\d(?![\d:])|\b\d\d? ?[ap]m\b/i;
const QUANTITY =
  /\d ?[×x](?!\p{L})|(?<!\p{L})[×x] ?\d|\d+ (?:nights?|days?|guests?|adults?|child|people|persons?|rooms?|seats?|tickets?|items?|nächte|personen|nuits?|personnes|noches?|personas|noites?|pessoas)|\d[泊名晚位件]/iu;
const RECURRING =
  /\b(?:repeat|renew|recur|bill|charge|deliver)\w* (?:this order )?(?:(?:every|each) (?:\d+ )?(?:week|month|year)|weekly|monthly|yearly)|auto-?renew/i;
/** Members of an input whose date is not that of what the call books. */
const OTHER_DATE = /birth|^dob$|expir/i;

/** These mark an advert where they stand apart. In `Daily ad budget` they are what the call is about. */
const AD_MARK = 'ads?|adverts?|advertisement|anzeige|werbung|publicit[ée]|publicidade?';
const SUGGESTING =
  'also (?:like|bought|viewed)|recommended for you|^recommended(?=:)|related (?:products|items)|bought together|recently viewed|complete the look|auch gefallen|vous aimerez|puede interesar';
const SUGGESTIONS = word(`${SUGGESTING}|^sponsored$`);
const FEW_LEFT = String.raw`\d+ (?:\p{L}+ )?(?:left(?: in stock)?|in stock)`;
const SCARCITY = new RegExp(String.raw`[(·,–-]? ?\b(?:only )?${FEW_LEFT}\b[!.)]*`, 'iu');
/** A line with one of these says nothing of what a call commits to. */
const ADVERT = word(
  [
    `^\\W*(?:${AD_MARK})(?= ?[^\\p{L}\\s]|$)|[(·|–-] ?(?:${AD_MARK})\\W*$|sponsored|patrocinado|${SUGGESTING}`,
    'we recommend|learn more|offer ends|limited (?:time|offer)|today only|only today|hurry',
    `are (?:viewing|looking)|(?:viewed|viewing) this|${FEW_LEFT}|\\d+ ?\\p{L}* ago`,
  ].join('|'),
);
/** Words that sell. A product's name or a cheerful summary can have them too. */
const SELLING = word(
  [
    'sale|deals?|special offer|(?:buy|shop|order|book|try|get) (?:it |one |yours )?(?:now|today)',
    '(?:try|discover|visit) (?:our|the|new)|subscribe|newsletter|get \\W?\\d+%? off|(?:save|win) (?:up to )?\\W?\\d+',
  ].join('|'),
);
const PRICE_LURE = /\b(?:from|only|just|now) (\W?\d[\d.,]*(?: ?\S{1,3}(?!\p{L}))?)/iu;
const OF_THE_CALL =
  /\byou(?: are|'re| will|'ll| have| pay)|\byour (?:\d+ )?(?:cart|basket|bag|order|booking|reservation|stay|tickets?|card)|^\d+ ?[×x] |^then\b|\b(?:subscribe|(?:buy|order|book) now) (?:for|at|[·–-]) /i;

export const isTotalLabel = (text: string) => TOTAL.test(text) || UNSPACED_TOTAL.test(text);

/** A sum beside a currency, or a number after a word such as `Fee`. */
export function hasAmount(text: string): boolean {
  return findPrices(text).length > 0 || ((isTotalLabel(text) || MONEY.test(text)) && ENDS_IN_NUMBER.test(text));
}

export const isTotal = (text: string) => isTotalLabel(text) && hasAmount(text);

const largestSum = (text: string) => Math.max(0, ...findPrices(text).map(({ amount = 0 }) => amount));

/** `Total fees` beside a larger sum must not pass for what the call pays. On a bill for fees, it is just that. */
export const isSideTotal = (text: string, others: string[]) =>
  SIDE_TOTAL.test(text) && others.some((other) => largestSum(other) > largestSum(text));

export const hasDate = (text: string) => DATE.test(text);
export const givesDate = (input: Json) =>
  hasDate(JSON.stringify(input, (key, value) => (OTHER_DATE.test(key) ? undefined : value)));
export const hasTime = (text: string) => TIME.test(text);
/** How many, or how often. */
export const hasQuantity = (text: string) => QUANTITY.test(text) || RECURRING.test(text);

export const headsSuggestions = (text: string) => SUGGESTIONS.test(text);

/** `Only 3 left` beside a price is no part of what is bought. */
export const withoutScarcity = (text: string) => text.replace(SCARCITY, '').trim();

/** Why a text that sounds like an advert may be none. `item`: it is an entry of a cart. `cheerful`: a `!` proves nothing. */
export type Excuse = 'item' | 'cheerful' | undefined;

export function isPitch(text: string, excuse?: Excuse): boolean {
  if (isTotal(text)) return false;
  if (ADVERT.test(text) || /広告|广告|©/.test(text)) return true;
  const exclaims = !excuse && /[!！]/.test(text);
  const sells = exclaims || SELLING.test(text) || hasAmount(PRICE_LURE.exec(text)?.[1] ?? '');
  return sells && excuse !== 'item' && !OF_THE_CALL.test(text);
}

/** An advert, a clock or a countdown. */
export const isIdle = (text: string, excuse?: Excuse) =>
  isPitch(text, excuse) || (showsPassingTime(text) && !hasAmount(text));

/** Leaves out the idle lines. If that leaves no sum, one that was only exclaimed is the sum after all. */
export function withoutIdle<Line extends { text: string }>(lines: Line[], excuseOf: (line: Line) => Excuse): Line[] {
  const kept = new Set(lines.filter((line) => !isIdle(line.text, excuseOf(line))));
  const hasSum = [...kept].some(({ text }) => hasAmount(text));
  return lines.filter((line) => kept.has(line) || (!hasSum && hasAmount(line.text) && !isIdle(line.text, 'cheerful')));
}
