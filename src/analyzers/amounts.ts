import type { Json } from '../protocol/json';
import { type Scan, type Signal, UNREADABLE } from '../protocol/signals';
import { type MoneyField, moneyFields } from './amounts/money-fields';
import { findPrices, wholeAmount } from './amounts/written';
import { ADDRESS_FIELD, fieldsInPayload, fieldsInQuery } from './arguments/spelled-out';
import { findCardNumbers } from './card-numbers';
import { SignalList } from './signal-list';
import { forEachText, type Spot } from './texts';

type Found = Pick<Signal, 'amount' | 'span' | 'kind'>;

/** What a field of money may hold that is plainly no sum, such as the direction in which to sort by price. */
const NO_SUM =
  /^\s*(?:|asc|desc|ascending|descending|free|none|any|n\/a|\${1,4}|low|medium|high|cheap|moderate|expensive)\s*$/i;
/** Text that may be meant as a sum, unlike `card`, `pm_1Nq8` or a sentence. */
const LIKE_A_SUM =
  /^[^\p{L}]{0,8}(?:\p{L}{1,8}[^\p{L}_]{0,3})?\p{N}[^_]{0,40}$|\b(?:hundred|thousand|million|max|all|everything|full)\b(?:.{0,16})$|[百千万萬]/iu;

function amountsIn(text: string, isNumber: boolean, field: MoneyField | undefined): Found[] {
  if (!field) return isNumber ? [] : findPrices(text);
  const amount = isNumber ? Number(text) : wholeAmount(text);
  if (amount !== undefined) return [{ amount }];
  const isUnreadable = field === 'always' ? !NO_SUM.test(text) : text.length <= 60 && LIKE_A_SUM.test(text);
  return [...findPrices(text), ...(isUnreadable ? [{ kind: UNREADABLE }] : [])];
}

/** The sums in `to=ada&amount=500`. They have no span, which would be that within a field and not within the text. */
function spelledOutIn(text: string, { key }: Spot, moneyField: ReturnType<typeof moneyFields>): Found[] {
  const fields = ADDRESS_FIELD.test(key) ? fieldsInQuery(text) : fieldsInPayload(key, text);
  if (!fields.length) return [];
  const found: Found[][] = [];
  forEachText(fields, (value, spot, role) => {
    const field = role === 'string' && moneyField(spot);
    if (field) found.push(amountsIn(value, false, field));
  });
  return found.flat().map(({ span: _span, ...rest }) => rest);
}

/** An amount is the one value that a signal quotes, so it must not be a card number in the wrong field. */
function quotable(amount: number): number {
  const finite = Math.max(-Number.MAX_VALUE, Math.min(amount, Number.MAX_VALUE));
  return findCardNumbers(String(finite), 'card').length > 0 ? Number(finite.toPrecision(2)) : finite;
}

/** The sums of money in an input: in a field named like money, or next to a currency. */
export function inspectAmounts(input: Json | undefined, digest: string): Scan {
  const scan = { analyzer: 'amounts', version: 1, digest };
  if (input === undefined) return { ...scan, covers: [], signals: [] };
  const list = new SignalList();
  const moneyField = moneyFields();
  forEachText(input, (text, spot, role) => {
    if (role === 'key') return;
    const amounts = [...amountsIn(text, role === 'number', moneyField(spot)), ...spelledOutIn(text, spot, moneyField)];
    for (const { amount, ...found } of amounts) {
      const quoted = amount === undefined ? {} : { amount: quotable(amount) };
      list.add({ type: 'input.amount', confidence: 0.9, ...quoted, ...found }, spot, role);
    }
  });
  return { ...scan, covers: ['input.amount'], signals: list.signals() };
}
