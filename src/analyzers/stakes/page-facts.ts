// Picks the rows of a page that describe what a call is about.
import type { Fact } from '../../protocol/stakes';
import { hasAmount, hasDate, hasQuantity, hasTime, isSideTotal, withoutIdle } from './kinds';
import { isHeading, isWithin, type Row } from './page-rows';
import {
  cartIn,
  destinationIn,
  isCheckout,
  loneOfTheirKind,
  partiesIn,
  suggestionsIn,
  withoutOtherThings,
} from './page-sections';

/** `names`: the identifiers in the call's input. `form`: the tool's name, if it is a form. `givesDate`: the input has a date. */
export type Subject = { names: string[]; form?: string; givesDate?: boolean };

export const MOST_FACTS = 100;
/** An element with more rows than this is a page, and no longer the summary of one thing. */
const LARGEST_SUMMARY = 30;
/** With more prices than this and no total, a page is a catalog, and none of them is the call's. */
const FEW_PRICES = 4;
/** The rows of one leg of a trip: its day, and its times and places. */
const LARGEST_LEG = 12;
const MOST_MENTIONS = 4;
const LONGEST_NAME = 100;
const NEARLY_TOTAL = /^(?:sub-?total|zwischensumme|sous-total|you(?:'re| are)? send|pay(?: now)? ?[(·:–-]? ?\W?\d)/i;
/** Short, and neither a sentence, a passing state nor the text of a link that changes the cart. */
const PLAIN_NAME =
  /^(?!(?:edit|change|remove|delete|details|apply|back|save for later)$|loading|saving|calculating|updating)\p{L}.{1,58}[^.:…?]$/iu;

const DEADLINE = /\b(?:until|before|expires?|(?:cancel|pay)\w* by)\b/i;

const hasSum = ({ text }: Row) => hasAmount(text);
const statesTerms = ({ text }: Row) => hasAmount(text) || hasDate(text) || hasQuantity(text);

function describes(row: Row): boolean {
  if (statesTerms(row)) return true;
  return row.text.length <= LONGEST_NAME && (isHeading(row) || row.role === 'item' || !!row.label || hasTime(row.text));
}

/** The rows of the element around `row` that is just large enough to have a heading, and is still a summary. */
function summaryAround(row: Row, rows: Row[]): Row[] {
  let summary = [row];
  for (const node of row.around.toReversed()) {
    const inside = rows.filter(isWithin(node));
    const isCart = summary.length === 1 && inside.length <= MOST_FACTS;
    if (inside.length > LARGEST_SUMMARY && !isCart) break;
    summary = inside;
    if (inside.length > 2 && inside.some(isHeading)) break;
  }
  return summary;
}

function mentioning(names: string[], rows: Row[]): Row[] {
  const wanted = new Set(names.filter((name) => name.length > 1).map((name) => name.toLowerCase()));
  const wordsOf = ({ text }: Row) => text.toLowerCase().split(/[^\p{L}\d@._-]+|\.(?=\s|$)/u);
  const found = wanted.size ? rows.filter((row) => wordsOf(row).some((word) => wanted.has(word))) : [];
  return found.slice(0, MOST_MENTIONS);
}

/**
 * Where each item of a cart has a total of its own, that of the order is the one with another label. A page without
 * a total may have a subtotal, or a button that says what it pays.
 */
function totalsIn(rows: Row[]): Row[] {
  const named = rows.filter(({ isTotal }) => isTotal);
  const totals = named.length ? named : rows.filter((row) => NEARLY_TOTAL.test(row.text) && hasSum(row));
  if (totals.length <= FEW_PRICES) return totals;
  const rare = loneOfTheirKind(totals, ({ label }) => label.split(' · ').at(-1));
  return rare.length <= FEW_PRICES ? rare : [];
}

/** Before its first price, a summary may name the thing in plain text, with no markup to tell by. */
function withNames(summary: Row[]): Row[] {
  const firstPrice = summary.length <= LARGEST_SUMMARY ? summary.findIndex(hasSum) : 0;
  return summary.filter((row, at) => describes(row) || (at < firstPrice && PLAIN_NAME.test(row.text)));
}

/** A trip's dates and places often stand apart from its price. Many dates are a calendar, or a list of other things. */
function datesIn(rows: Row[]): Row[] {
  const dated = rows.filter(({ text }) => hasDate(text) && text.length <= LONGEST_NAME);
  return (dated.length <= FEW_PRICES ? dated : []).flatMap((row) => {
    const around = summaryAround(row, rows);
    const isLeg = around.length <= LARGEST_LEG && around.some(({ text }) => hasTime(text));
    if (isLeg) return around.filter((near) => describes(near) || PLAIN_NAME.test(near.text));
    return around.length <= FEW_PRICES * 2 ? around.filter(describes) : row;
  });
}

function pick(rows: Row[], { names, form, givesDate }: Subject): Row[] {
  const mentions = mentioning(names, rows);
  const records = mentions.flatMap((row) => (row.role === 'item' ? row : summaryAround(row, rows))).filter(describes);
  const totals = totalsIn(rows);
  const isRecord = mentions.some(({ role }) => role === 'item') || records.some(hasSum);
  // In a list of records, the total of all of them, or of another, is not the call's.
  if (mentions.length && (!totals.length || (isRecord && !isCheckout(rows)))) return records;

  const inForm = rows.filter(({ around }) => form && around.some((node) => node.form === form)).filter(statesTerms);
  const title = rows.filter(({ role }) => role === 'title').slice(0, 1);
  const own = withoutOtherThings(rows);
  if (totals.length) {
    const summary = totals.flatMap((total) => withNames(summaryAround(total, rows)));
    const isDated = givesDate || summary.some(({ text }) => hasDate(text) && !DEADLINE.test(text));
    const more = [...records, ...inForm, ...cartIn(rows).filter(describes), ...(isDated ? [] : datesIn(own))];
    return [...(summary.some(isHeading) ? [] : title), ...more, ...summary, ...partiesIn(own)];
  }
  // Where the call says when, a date on the page is more likely that of a search box or of an earlier booking.
  const terms = rows.filter(givesDate ? hasSum : statesTerms);
  const isOneThing = terms.filter(hasSum).length <= FEW_PRICES && terms.length <= FEW_PRICES * 2;
  const around = isOneThing ? terms.flatMap((row) => summaryAround(row, rows)) : [];
  const facts = [...title, ...inForm, ...around].filter(describes);
  return facts.some(hasSum) ? [...facts, ...partiesIn(own)] : facts;
}

/** A dialog is what the call is about, unless it is a banner or a chat beside a page that has the total. */
function pickWithDialogs(rows: Row[], subject: Subject): Row[] {
  const isInDialog = ({ around }: Row) => around.some(({ role }) => role === 'dialog');
  const [dialog, page] = [rows.filter(isInDialog), rows.filter((row) => !isInDialog(row))];
  const leads = dialog.some(({ isTotal }) => isTotal) || (dialog.some(hasSum) && !totalsIn(page).length);
  if (leads) return withNames(dialog);
  const isPriced = page.some(hasSum);
  const isTerm = (row: Row) => hasDate(row.text) || (statesTerms(row) && !isPriced);
  const bears = dialog.some(hasSum) || (!subject.givesDate && dialog.some(isTerm));
  return [...(bears ? dialog.filter(describes) : []), ...pick(page, subject)];
}

export function pageFactsOf(all: Row[], subject: Subject): Fact[] {
  const hasTotal = all.some(({ isTotal }) => isTotal);
  const suggestions = new Set(suggestionsIn(all));
  const rows = withoutIdle(
    all.filter((row) => !row.isHidden && !suggestions.has(row)),
    (row) => (hasTotal && row.role === 'item' ? 'item' : isHeading(row) && !hasSum(row) ? 'cheerful' : undefined),
  );
  const picked = new Set(pickWithDialogs(rows, subject));
  const named = new Set([...mentioning(subject.names, rows), ...destinationIn(rows)]);
  const isField = ({ around }: Row) => around.some(({ form }) => form);
  const shown = rows
    .filter((row) => named.has(row) || (picked.has(row) && (!isField(row) || statesTerms(row))))
    .filter((row, at) => at < MOST_FACTS || row.isTotal);
  const texts = shown.slice(0, MOST_FACTS).map(({ text }) => text);
  return shown.map(({ label, value, isTotal, text }, at) => {
    const leads = isTotal && (at >= MOST_FACTS || !isSideTotal(text, texts));
    return { label, value, ...(leads && { isTotal }) };
  });
}
