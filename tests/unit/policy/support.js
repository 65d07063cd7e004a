import { evaluate } from '../../../src/policy/evaluate';
import { compilePolicy } from '../../../src/policy/policy';
import { versioned } from '../../../src/policy/ruleset';
import { rulesetSchema } from '../../../src/policy/ruleset-schema';
import { SIGNAL_TYPES } from '../../../src/protocol/signals';

export const SHOP = 'https://shop.example';

export function ruleset(rules = [], rest = {}) {
  return rulesetSchema.parse({ format: 'hatchway-rules', version: 1, name: 'Test', rules, ...rest });
}

/** Takes rulesets, or just their rules. */
export function policyOf(own, managed) {
  const source = (given) => versioned(Array.isArray(given) ? ruleset(given) : given);
  return compilePolicy({ own: source(own), managed: managed && source(managed) });
}

export function at(origin, topOrigin = origin) {
  return { origin, topOrigin, frame: origin === topOrigin ? 'top' : 'cross-origin' };
}

/** Scans that cover every signal and found these. */
export function found(...signals) {
  const full = signals.map((signal) => (typeof signal === 'string' ? { type: signal, confidence: 1 } : signal));
  return [{ analyzer: 'test', version: 1, digest: '', covers: [...SIGNAL_TYPES], signals: full }];
}

export function call(facts = {}) {
  const risk = facts.risk ?? 'READ';
  const usual = { place: at(SHOP), tool: 'do_it', scans: found(), input: {}, recentCalls: () => 0 };
  return { ...usual, risk, definitionRisk: risk, ...facts };
}

export function rule(own, facts, managed) {
  return evaluate(policyOf(own, managed), call(facts));
}
