// A made-up log with an event of every kind, as someone else's browser would have written it.

import balanced from '../../../rules/presets/balanced.json';
import { DEFAULT_KEEPING } from '../../../src/log/format/keeping';
import { keep } from '../../../src/log/format/kept';
import { versioned } from '../../../src/policy/ruleset';
import { rulesetSchema } from '../../../src/policy/ruleset-schema';
import { digestOf } from '../../../src/protocol/digest';
import { asked, BANK, decision, following, outcome, SHOP } from '../../unit/log/drafts';
import { keptLog, times } from '../../unit/log/support';

const MARKUP = '<img src=x onerror="document.title=1">\u202eevil';
const MINUTE = 60_000;

const at = (tool, origin = SHOP) => ({ origin, top_origin: origin, tool });
const found = (...signals) => [{ analyzer: 'input', version: 1, digest: 'd', covers: [], signals }];

export async function sampleLog() {
  const log = await keptLog();
  const { db, clock } = log;
  const noWires = { id: 'no-wires', scope: { tools: ['wire_money'] }, verdict: 'deny' };
  const first = versioned(rulesetSchema.parse(balanced));
  const second = versioned(rulesetSchema.parse({ ...balanced, rules: [...balanced.rules, noWires] }));
  const definitions = ['Pay an invoice.', 'Pay an invoice and save the card.'].map((description) => {
    const definition = { name: 'pay', description };
    return { digest: digestOf(definition), origin: SHOP, definition };
  });
  const [before, after] = definitions.map(({ digest }) => digest);
  await Promise.all([db.rulesets.bulkPut([first, second]), db.definitions.bulkPut(definitions)]);

  const by = (id) => ({
    decided_by: { by: 'rule', id },
    matched: id === 'default' ? [] : [id],
    ruleset: second.version,
  });
  const pay = (rest) =>
    asked({ ...by('risky-call'), definition: before, input: { invoice: 'INV-7', amount: 40 }, ...rest });
  async function call(draft, ...followers) {
    clock.now += 7 * MINUTE;
    const [seq] = await log.add(draft);
    await log.add(...followers.map((follower) => follower(seq)));
  }
  const then = (kind, rest) => (seq) => following(kind, seq, rest);
  const ran = (rest) => (seq) => outcome(seq, rest);

  await log.add({ kind: 'ruleset', ruleset: second.version, previous: first.version, cause: 'edit' });
  await log.add(...times(30, (n) => ({ kind: 'registration', ...at(`tool_${n}`), definition: before, risk: 'READ' })));
  for (let n = 0; n < 50; n++) {
    await call(decision({ ...by('default'), input: { query: `lamp ${n}` } }), ran({ result: { found: n } }));
  }
  await call(decision({ ...by('default'), tool: 'read_note', input: { note: MARKUP } }), ran({ result: MARKUP }));
  const changes = keep([{ field: 'balance', before: 40, after: 0 }], 'whole', 'result');
  await call(
    pay(),
    then('approval', { digest: 'd', ruleset: second.version }),
    then('start'),
    ran({ tool: 'pay', approval_id: 'a1', result: { paid: true }, changes }),
  );
  await call(pay(), then('rejection', { choice: 'check_first' }), then('label', { label: 'should_not_have_run' }));
  await call(pay(), then('expiry'));
  await call(pay(), then('staleness', { reason_code: 'url_changed' }));
  await log.add({ kind: 'grant', ...at('pay'), id: 'g1', change: 'given', terms: { uses: 3 } });
  await call(pay({ action: 'run', decided_by: { by: 'grant', id: 'g1' } }), ran({ tool: 'pay' }));
  const iban = found({ type: 'input.iban', confidence: 1, path: '/account' });
  await call(
    decision({ ...by('worth-noting'), tool: 'save_payee', risk: 'WRITE', verdict: 'warn', receipts: iban }),
    ran({ status: 'OUTCOME_UNKNOWN', reason_code: 'page_left' }),
  );
  const denied = { verdict: 'deny', action: 'refuse', status: 'POLICY_DENIED' };
  await call(pay({ ...by('no-wires'), ...denied, origin: BANK, tool: 'wire_money' }));
  await log.add(
    { kind: 'refusals', ...at('wire_money', BANK), status: 'POLICY_DENIED', reason_code: 'scope_rule', count: 12 },
    { kind: 'definition_change', ...at('pay'), definition: after, previous: before, risk: 'WRITE', material: ['risk'] },
    { kind: 'unguarded', ...at('sneak'), reason_code: 'bypass' },
    { kind: 'setting', name: 'keeping', value: { ...DEFAULT_KEEPING, days: null } },
  );
  return log;
}
