// Parts of a page that are known by their heading, and often stand apart from its total.
import { hasAmount, headsSuggestions } from './kinds';
import { isHeading, isWithin, type Row } from './page-rows';

const DESTINATION =
  /^(?:(?:deliver|ship|send|pay)(?:ping|ing|y)? to|lieferung an|livrer à|enviar (?:a|para))(?!\p{L})/iu;
const ADDRESS =
  /^(?:(?:shipping|delivery) address|lieferadresse|adresse de livraison|dirección de (?:envío|entrega)|endereço de entrega|配送先|收货地址)/iu;
const ADDRESS_LINES = 4;
const CART =
  /^(?:\p{L}+ )?(?:shopping )?(?:cart|basket|bag|items|order|warenkorb|panier|carrito|cesta|carrinho|カート|购物车)[\s\d()]*(?:items?\)?)?$/iu;

function upTo(isEnd: (row: Row) => unknown, rows: Row[]): Row[] {
  const end = rows.findIndex(isEnd);
  return end < 0 ? rows : rows.slice(0, end);
}

/** The rows after the one at `at`, as far as its parent element goes and up to the next heading beside it. */
function sectionAt(rows: Row[], at: number): Row[] {
  const parent = rows[at]?.around.at(-2);
  if (!parent) return [];
  const isEnd = (row: Row) => !isWithin(parent)(row) || (isHeading(row) && row.around.at(-2) === parent);
  return upTo(isEnd, rows.slice(at + 1));
}

export function loneOfTheirKind<Item>(items: Item[], kindOf: (item: Item) => unknown): Item[] {
  const counts = new Map<unknown, number>();
  for (const kind of items.map(kindOf)) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  return items.filter((item) => counts.get(kindOf(item)) === 1);
}

const MOST_SECTIONS = 20;

function headingsAt(rows: Row[], isWanted: (text: string) => boolean): number[] {
  return rows.flatMap((row, at) => (isHeading(row) && isWanted(row.text) ? [at] : [])).slice(0, MOST_SECTIONS);
}

/** Where an order goes. Under "Shipping address" may also stand the labels of an empty form, which have no number. */
export function destinationIn(rows: Row[]): Row[] {
  const at = rows.findIndex(({ text }) => DESTINATION.test(text) || ADDRESS.test(text));
  const first = rows[at];
  if (!first) return [];
  const found = [first, ...(first.label ? [] : upTo(isHeading, sectionAt(rows, at)).slice(0, ADDRESS_LINES))];
  const isAddress = found.some(({ text }) => /\d/.test(text) && !/(?:line|address) \d/i.test(text));
  return isAddress || DESTINATION.test(first.text) ? found : [];
}

const OTHER_THINGS =
  /^(?:recent|past|previous|latest|saved|popular|other)\b|\b(?:history|activity|transactions|reviews|blog|news)\b/i;

/** Without the sections that tell of other payments, trips or people, whose names and dates would pass for the call's. */
export function withoutOtherThings(rows: Row[]): Row[] {
  const others = new Set(headingsAt(rows, (text) => OTHER_THINGS.test(text)).flatMap((at) => sectionAt(rows, at)));
  return rows.filter((row) => !others.has(row));
}

const PARTY =
  /^(?:recipient|payee|beneficiary|(?:to|from) account|pay(?:ing)? (?:from|with)|payment(?: method)?|empfänger|zahlungsart|bénéficiaire|destinat[aá]rio|benefici[aá]rio|振込先|收款人)(?:(?:'s)? (?:details|name|account))?$/iu;
/** These name a party only in a transfer. Elsewhere they label a route, a message or a menu. */
const TRANSFER_PARTY = /^(?:to|from|iban|account(?: (?:holder|name|number))?)$/i;
const TRANSFER = /transfer|send|überweis|virement/i;
const CARD_ENDING = /\bending (?:in|with) \d{4}\b|[•*]{2} ?\d{4}\b/i;
const MOST_PARTY_LINES = 8;

/** Who is paid, and from which account or card. Where a page has several of a kind, none is known to be the call's. */
export function partiesIn(rows: Row[]): Row[] {
  const isTransfer = rows.some((row) => isHeading(row) && TRANSFER.test(row.text));
  const isParty = (text: string) => PARTY.test(text) || (isTransfer && TRANSFER_PARTY.test(text));
  const labelled = loneOfTheirKind(
    rows.filter(({ label }) => isParty(label)),
    ({ label }) => label,
  );
  const cards = rows.filter(({ text }) => CARD_ENDING.test(text));
  // The labels of an empty form are several, and have no number.
  const sections = loneOfTheirKind(headingsAt(rows, isParty), (at) => rows[at]?.text)
    .map((at) => [...rows.slice(at, at + 1), ...upTo(isHeading, sectionAt(rows, at))])
    .filter((lines) => lines.length === 2 || lines.some(({ text }) => /\d{4}/.test(text)))
    .filter(({ length }) => length <= MOST_PARTY_LINES);
  return [...labelled, ...(cards.length === 1 ? cards : []), ...sections.flat()];
}

export function cartIn(rows: Row[]): Row[] {
  const at = rows.findIndex((row) => isHeading(row) && CART.test(row.text));
  const lines = upTo(({ isTotal, role }) => isTotal && role !== 'item', sectionAt(rows, at));
  return lines.some(({ text }) => hasAmount(text)) ? lines : [];
}

const CHECKOUT = /checkout|check out|order summary|kasse|bestellübersicht|finalizar compra/i;

export const isCheckout = (rows: Row[]) =>
  rows.some((row) => isHeading(row) && (CHECKOUT.test(row.text) || CART.test(row.text)));

/** What stands under headings such as "You may also like". */
export function suggestionsIn(rows: Row[]): Row[] {
  return headingsAt(rows, headsSuggestions).flatMap((at) => upTo(({ isTotal }) => isTotal, sectionAt(rows, at)));
}
