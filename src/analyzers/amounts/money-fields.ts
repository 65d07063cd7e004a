import { isObject } from '../../protocol/json';
import type { Spot } from '../texts';
import { wordSet, wordsIn } from '../words';

/** `always`: it holds a sum, however that is written. `if_numeric`: it may hold other things, like `payment: "card"`. */
export type MoneyField = 'always' | 'if_numeric';

const SUMS = wordSet(`
  amount amounts amt price prices total subtotal cost fee fees sum budget salary cents usd eur gbp dollars euros
  preis summe prix somme precio importe monto valor preco quantia importo prezzo bedrag belopp kwota сумма`);
const MAYBE_SUMS = wordSet(`
  tip bid stake payment refund deposit withdrawal payout donation charge wage wager fare gratuity premium money funds
  rent spend topup`);
const IN_COMPOUND = /amount|price$|betrag|montant|金额|金額|价格|価格|料金|금액/;
const PAIRED_SUMS = /(?:^|_)(?:(?:transfer|transaction|trade|order|card|voucher)_value|credit_limit|top_up)$/;
/** Anywhere in a name, these make it a count or a label. */
const NOT_SUMS = wordSet('id ids count page pages items results type code date method number percent currency');
/** These do so at the end of a name: `fee_description`, `cost_center`, `payment_terms`. */
const ABOUT_SUMS = wordSet(`
  status state note notes memo description reason name label title text center centre tier level plan category mode
  option terms token reference ref link url uri source account card details info provider intent key uuid hash
  days day months month year hours minutes seconds time at on period frequency interval schedule
  unit basis model format sort order operator field percentage pct quantity qty rows records size weight bytes tokens
  steps calories distance`);
/** What goes with a sum without changing what it is: `amount_due`, `price_max`, `total_in_cents`. */
const QUALIFIERS = wordSet('due paid max min limit cap value gross net minor major str string to pay send refund');

function byName(key: string): MoneyField | undefined {
  const words = wordsIn(key);
  if (PAIRED_SUMS.test(words.join('_'))) return 'if_numeric';
  const isSum = (word: string) => SUMS.has(word) || IN_COMPOUND.test(word);
  if (!words.some((word) => isSum(word) || MAYBE_SUMS.has(word))) return undefined;
  const last = words.at(-1) ?? '';
  // `amount_in_local_currency` and `items_total` are sums all the same.
  const isPlainlySum = /amount|price|total/.test(last) || (words[0] === 'amount' && words[1] === 'in');
  if (!isPlainlySum && (words.some((word) => NOT_SUMS.has(word)) || ABOUT_SUMS.has(last))) return undefined;
  const head = words.findLast((word) => !QUALIFIERS.has(word)) ?? '';
  return isSum(head) || isPlainlySum ? 'always' : 'if_numeric';
}

/** The member that holds the number, in `{ units: 500, currency: "USD" }` and its like. */
const FIGURE =
  /^(?:values?|val|units?|(?:major|minor|whole)(?:_?units?)?|number|num|figure|magnitude|decimal|net|gross|min|max)$/i;
const CURRENCY_FIELD =
  /^(?:(?:iso_?)?currenc(?:y|ies)(?:_?(?:code|id|iso))?|ccy|curr?|w(?:ä|ae)hrung|devise|mo[en]e?da|通貨|货币|币种)$/i;
const MOST_MONEY_MEMBERS = 24;

/** Within an object of money, whether a member only describes the sum. */
const isAboutSum = (key: string) =>
  wordsIn(key).some(
    (word) =>
      NOT_SUMS.has(word) ||
      (ABOUT_SUMS.has(word) && word !== 'text') ||
      /^(?:nanos|scale|exponent|decimals|precision|ccy)$/.test(word),
  );

/** Gives a test of whether the value at a spot is money, by its name or by what stands around it. */
export function moneyFields(): (spot: Spot) => MoneyField | undefined {
  const names = new Map<string, MoneyField | undefined>();
  const named = (key: string) => (names.has(key) ? names : names.set(key, byName(key))).get(key);
  const keys = new WeakMap<object, string[]>();

  return ({ key, parent }) => {
    const own = named(key);
    const holder = parent?.value;
    if (own || !parent || !isObject(holder)) return own;
    const members = keys.get(holder) ?? keys.set(holder, Object.keys(holder)).get(holder) ?? [];
    const hasCurrency = members.length <= MOST_MONEY_MEMBERS && members.some((name) => CURRENCY_FIELD.test(name));
    // A label or a path may name the field, as in a JSON Patch.
    const label = [holder.path, holder.field, holder.name, holder.key, holder.label].find(
      (name) => typeof name === 'string',
    );
    const around = named(parent.key) ?? (key === 'value' && label ? named(label.replace(/.*\//s, '')) : undefined);
    if (FIGURE.test(key) && !/^unit$/i.test(key) && around) return around;
    if (named(parent.key) === 'always' && !isAboutSum(key)) return 'if_numeric';
    if (!hasCurrency || CURRENCY_FIELD.test(key)) return undefined;
    if (FIGURE.test(key)) return /^(?:units?|number|num)$/i.test(key) ? 'if_numeric' : 'always';
    if (/^(?:limit|cap|credit|debit|balance)$/i.test(key) && members.length <= 3) return 'if_numeric';
    return members.length === 2 && /^(?:quantity|qty|size|n)$/i.test(key) ? 'if_numeric' : undefined;
  };
}
