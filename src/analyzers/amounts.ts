import { matchesOf, type Span, spanOf } from './finding';

type Amount = { amount: number; confidence: number; span?: Span };

const MONEY_FIELD =
  /amount|(?:^|_)(?:amt|price|total|subtotal|cost|fee|tip|sum|bid|stake|budget|payment|salary|cents|usd|eur|gbp|dollars|euros|preis|summe|prix|somme|precio|importe|monto|valor|preco|quantia)(?:_|$)|betrag|montant|金额|金額|价格|価格/;
const NOT_MONEY_FIELD =
  /(?:^|_)(?:id|ids|count|pages?|items|results|type|code|date|method|number|percent|currency)(?:_|$)/;
const CURRENCY =
  '[$€£¥₹₩]|(?<![A-Za-z])(?:USD|EUR|GBP|JPY|CNY|CHF|CAD|AUD|BRL|MXN|INR|BTC|ETH|dollars|euros)(?![A-Za-z])|[円元]';
const NUMBER = String.raw`\d{1,30}(?:[.,'\u00a0\u202f ]\d{3}(?!\d)){0,8}(?:[.,]\d{1,18})?`;
const PRICE = new RegExp(`(?:${CURRENCY}) ?(${NUMBER})|(?<![\\d.,])(${NUMBER})[ \\u00a0]?(?:${CURRENCY})`, 'g');
const HAS_CURRENCY = new RegExp(CURRENCY);
const ONLY_NUMBER = new RegExp(`^[+-]?(?:${NUMBER})$`);

/** Reads `1,234.50` and `1.234,50` alike. `1.234` could be either, and counts as the larger. */
function numberOf(text: string): number {
  const [, whole = text, fraction = ''] =
    /^(.*)[.,](\d{1,2}|\d{4,})$/.exec(text) ?? /^(0|\d{4,}|.*,.*)\.(\d{3})$/.exec(text) ?? [];
  return Number(`${whole.replace(/[^\d-]/g, '')}.${fraction}0`);
}

function isMoneyField(key: string): boolean {
  const name = key
    .slice(0, 64)
    .replace(/([a-z])([A-Z])|[ .-]/g, '$1_$2')
    .toLowerCase();
  return MONEY_FIELD.test(name) && !NOT_MONEY_FIELD.test(name);
}

/** Sums of money: a number in a field named like one, or a number next to a currency. */
export function findAmounts(text: string, role: 'string' | 'number', key: string, parentKey: string): Amount[] {
  if (!/\d/.test(text)) return [];
  const bare = text.trim();
  const written = role === 'string' && ONLY_NUMBER.test(bare);
  const amount = written ? numberOf(bare) : Number(bare);
  if (!Number.isNaN(amount)) {
    const finite = Math.max(-Number.MAX_VALUE, Math.min(amount, Number.MAX_VALUE));
    return isMoneyField(key === 'value' ? parentKey : key) ? [{ amount: finite, confidence: 0.9 }] : [];
  }
  if (!HAS_CURRENCY.test(text)) return [];
  return matchesOf(PRICE, text).map((match) => ({
    amount: numberOf(match[1] ?? match[2] ?? ''),
    confidence: 0.9,
    span: spanOf(match),
  }));
}
