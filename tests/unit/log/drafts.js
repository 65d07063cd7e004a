// Made-up events.
export const SHOP = 'https://www.shop.example';
export const BANK = 'https://bank.example';

const at = (origin, tool) => ({ origin, top_origin: origin, tool });
const keptOf = (value) => ({ digest: 'd'.repeat(64), bytes: JSON.stringify(value).length, value });

export function decision({ origin = SHOP, tool = 'search_products', input = {}, ...rest } = {}) {
  return {
    kind: 'decision',
    ...at(origin, tool),
    frame: 'top',
    url: `${origin}/`,
    definition: `definition-of-${tool}`,
    via: 'script',
    input: keptOf(input),
    risk: 'READ',
    risk_receipt: { analyzer: 'risk', version: 1, digest: 'd', risk: 'READ', confidence: 1, reason: 'It reads.' },
    receipts: [],
    verdict: 'allow',
    action: 'run',
    reason_code: 'allowed',
    decided_by: { by: 'rule', id: 'reads-run' },
    ruleset: 'v1',
    matched: ['reads-run'],
    ...rest,
  };
}

export function asked(rest) {
  return decision({ tool: 'pay', risk: 'CONSEQUENTIAL', verdict: 'ask', action: 'ask', approval_id: 'a1', ...rest });
}

export function following(kind, call, { origin = SHOP, tool = 'pay', ...rest } = {}) {
  return { kind, call, ...at(origin, tool), approval_id: 'a1', ...rest };
}

export function outcome(call, { origin = SHOP, tool = 'search_products', result = 'ok', ...rest } = {}) {
  return { kind: 'outcome', call, ...at(origin, tool), status: 'EXECUTED', result: keptOf(result), ...rest };
}
