// Picks from a tool's result what a person decides by: items, amounts, dates and names.
import { isObject, type Json, type JsonObject, type Leaf, parseJson, valueAt } from '../../protocol/json';
import { narrowedTo } from '../../protocol/result-parts';
import type { Fact } from '../../protocol/stakes';
import { wordSet, wordsIn } from '../words';
import { isIncidental } from './incidental';
import { hasAmount, hasDate, hasQuantity, isPitch, isTotalLabel, withoutIdle, withoutScarcity } from './kinds';
import { MOST_FACTS } from './page-facts';
import { factOfLine } from './page-rows';

const NAMES = wordSet('name title label product item hotel room event description sku');
const DETAILS = wordSet('variant size color colour option options');
const COUNTS = wordSet('quantity qty nights guests adults children seats tickets people party menge anzahl cantidad');
const MONEY = wordSet(
  'price amount cost fee fees tax taxes shipping discount subtotal balance fare rate refund deposit preis betrag prix montant precio importe',
);
const PARTIES = wordSet(
  'customer recipient payee merchant address email city location destination origin status state plan',
);
const NO_MONEY = wordSet('count items results pages quantity id method type');
const MINOR_UNITS = wordSet('cents cent minor pence');
const BULLET = /^\s*[-*•]\s+/;
const DEEPEST = 5;

const has = (key: string, set: Set<string>) => wordsIn(key).some((word) => set.has(word));
const isTotalKey = (key: string) => (key === 'sum' || isTotalLabel(wordsIn(key).join(' '))) && !has(key, NO_MONEY);
const isMoneyKey = (key: string) => isTotalKey(key) || (has(key, MONEY) && !has(key, NO_MONEY));
const isLeaf = (value: Json): value is Leaf => typeof value !== 'object';

function textOf(value: Json | undefined): string {
  if (value === undefined || value === null) return '';
  return isLeaf(value) ? String(value) : Object.values(value).filter(isLeaf).join(' ');
}

function currencyOf(object: JsonObject, inherited: string): string {
  return textOf(Object.entries(object).find(([key]) => wordsIn(key)[0] === 'currency')?.[1]) || inherited;
}

function sumOf(key: string, value: Json, currency: string): string {
  const unit = wordsIn(key).find((word) => MINOR_UNITS.has(word));
  if (typeof value !== 'number') return textOf(value);
  return [value, unit, unit && currency ? `(${currency})` : currency].filter((part) => part === 0 || part).join(' ');
}

/** One line for a row of a list, such as `2 × Green tea` and `8 EUR`. */
function itemOf(row: JsonObject, currency: string): Fact {
  const own = Object.entries(row);
  const all = [...own, ...own.flatMap(([, child]) => (isObject(child) ? Object.entries(child) : []))];
  const find = (fits: (key: string) => boolean) => all.find(([key, value]) => isLeaf(value) && fits(key))?.[1];
  const name = [...NAMES, 'id'].map((word) => find((key) => wordsIn(key).at(-1) === word)).find(Boolean);
  const count = find((key) => has(key, COUNTS));
  const details = own.filter(([key, value]) => has(key, DETAILS) || (typeof value === 'string' && hasDate(value)));
  const label = [count === undefined ? textOf(name) : `${count} × ${textOf(name)}`]
    .concat(details.filter(([key]) => !isIncidental(key)).map(([, value]) => textOf(value)))
    .filter(Boolean)
    .join(' · ');
  const money = own.find(([key]) => isTotalKey(key)) ?? all.find(([key]) => isMoneyKey(key));
  return money === undefined
    ? { label: '', value: label }
    : { label, value: sumOf(...money, currencyOf(row, currency)) };
}

function factsOfMember(path: string[], value: Json, currency: string): Fact[] {
  const key = path.at(-1) ?? '';
  const label = path.slice(-2).join(' ');
  if (value === null || isIncidental(key) || path.length > DEEPEST) return [];
  if (Array.isArray(value)) {
    const rows = value.filter(isObject).map((row) => itemOf(row, currency));
    return rows.length || !value.length ? rows : [{ label, value: textOf(value.map(textOf).join(', ')) }];
  }
  const isSum = isMoneyKey(key) && (isLeaf(value) || (Object.keys(value).length <= 3 && !!currencyOf(value, '')));
  if (isSum) return [{ label, value: sumOf(key, value, currency), ...(isTotalKey(key) && { isTotal: true }) }];
  if (isObject(value))
    return Object.entries(value).flatMap(([name, child]) =>
      factsOfMember([...path, name], child, currencyOf(value, currency)),
    );
  const text = String(value);
  const matters = [NAMES, COUNTS, PARTIES, DETAILS].some((set) => has(key, set)) || hasDate(text) || hasAmount(text);
  return matters && !isPitch(text, has(key, NAMES) ? 'cheerful' : undefined) ? [{ label, value: text }] : [];
}

/** Drops the marks of bold text, and puts a table's row as an item and its last cell. */
function withoutMarkdown(prose: string): string {
  return prose.replaceAll('**', '').replace(/^\|(.+)\|\r?$/gm, (_, row: string) => {
    const cells = row.split('|').flatMap((cell) => (/[^\s:-]/.test(cell) ? cell.trim() : []));
    const last = cells.pop() ?? '';
    return cells.length ? `${cells.join(' · ')} — ${last}` : last;
  });
}

/** Its lines and sentences, without adverts and clocks. */
export function linesOf(prose: string): string[] {
  const lines = withoutMarkdown(prose)
    .split(/\n|(?<=[^\d\s]{3}[.;]|\d\.)\s+(?=\p{Lu})/u)
    .filter((line) => line.trim())
    .map((line) => (hasAmount(line) ? withoutScarcity(line) : line))
    .map((line) => ({ line, text: line.replace(BULLET, '') }));
  return withoutIdle(lines, ({ line }) => (BULLET.test(line) ? 'item' : undefined)).map(({ line }) => line);
}

function factsOfProse(prose: string, shared: string[]): Fact[] {
  const all = linesOf(prose);
  const lines = all.map((line) => line.replace(BULLET, '').trim());
  const named = lines.filter((line) => shared.some((id) => line.includes(id)));
  const isList = lines.filter(hasAmount).length > named.length && named.some(hasAmount);
  const states = (line: string) => hasAmount(line) || hasDate(line) || hasQuantity(line) || /: \S/.test(line);
  return (
    isList ? named : lines.filter((line, at) => states(line) || named.includes(line) || BULLET.test(all[at] ?? ''))
  ).map(factOfLine);
}

/** Sites answer with JSON, with prose, with either inside MCP's `content`, or with both. Prose that has sums has their currency too. */
export function readingOf(result: Json): Json {
  const content = valueAt(result, '/content');
  const texts = Array.isArray(content) ? content.flatMap((part) => valueAt(part, '/text') ?? []) : [];
  const blocks = texts.filter((text) => typeof text === 'string' && (/^\s*[[{]/.test(text) || hasAmount(text)));
  // JSON may come beside a note such as "Here is the cart".
  const isJsonAlone = blocks.length === 1 && typeof parseJson(`${blocks[0]}`) === 'object';
  const inner = texts.length ? (isJsonAlone ? blocks : texts).join('\n') : result;
  if (typeof inner !== 'string') return inner;
  const parsed = parseJson(inner);
  if (typeof parsed === 'object') return parsed;
  const structured = valueAt(result, '/structuredContent');
  return structured && !(inner.includes('\n') && hasAmount(inner)) ? structured : inner;
}

/** `shared` are the identifiers of the call. Of a list, only the rows about them count. */
export function readFactsOf(result: Json, shared: string[]): Fact[] {
  const reading = readingOf(result);
  const facts =
    typeof reading === 'string' ? factsOfProse(reading, shared) : factsOfMember([], narrowedTo(reading, shared), '');
  return facts.filter(({ value, isTotal }, at) => value && (at < MOST_FACTS || isTotal));
}
