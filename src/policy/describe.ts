import { pathKeys } from '../protocol/json';
import { type Comparison, type Conditions, isResultRule, type Rule, type Scope, type SignalTest } from './rule';
import type { Listing, ToolClass } from './ruleset';
import { FRAME_WORDS, listed, OP_WORDS, period, RISK_WORDS, SIGNAL_WORDS } from './wording';

/** A text that a rule compares with may name another site, so the agent is not shown it. */
type Audience = 'person' | 'agent';

function comparisonClause(comparison: Comparison, audience: Audience): string {
  const field = `“${pathKeys(comparison.path).join('.')}”`;
  const values = 'value' in comparison ? [comparison.value].flat() : [];
  if (audience === 'agent' && values.some((value) => typeof value === 'string')) {
    return `${field} has a value that the rule restricts`;
  }
  const shown = values.map((value) => (typeof value === 'string' ? `“${value}”` : String(value)));
  return `${field} ${OP_WORDS[comparison.op]} ${listed(shown, 'or')}`.trimEnd();
}

function sourceWords({ sources, except_sources }: SignalTest, audience: Audience): string {
  if (audience === 'agent') return sources || except_sources ? ' (some sites only)' : '';
  const words = [
    sources && `only ${listed(sources, 'or')}`,
    except_sources && `except ${listed(except_sources, 'and')}`,
  ];
  return sources || except_sources ? ` (${words.filter(Boolean).join(', ')})` : '';
}

function signalsClause(tests: SignalTest[], audience: Audience): string {
  const findings = new Map<string, string[]>();
  for (const test of tests) {
    const { type, min_confidence, amount_above } = test;
    const [subject, finding] = SIGNAL_WORDS[type];
    const above = amount_above === undefined ? '' : ` above ${amount_above}`;
    const sure = min_confidence ? ` (at least ${Math.round(min_confidence * 100)}% sure)` : '';
    findings.set(subject, [...(findings.get(subject) ?? []), finding + above + sourceWords(test, audience) + sure]);
  }
  return [...findings].map(([subject, found]) => `${subject} ${listed(found, 'or')}`).join(', or ');
}

function riskClause(risks: NonNullable<Conditions['risk']>): string {
  const isAllButRead = new Set(risks).size === 3 && !risks.includes('READ');
  const words = risks.map((risk) => RISK_WORDS[risk]);
  return `the call ${isAllButRead ? 'does more than read' : listed(words, 'or')}`;
}

function conditionClauses({ risk, signals, arguments: comparisons = [], rate }: Conditions, audience: Audience) {
  const made = rate?.calls === 1 ? '1 such call' : `${rate?.calls} such calls`;
  return [
    risk && riskClause(risk),
    signals && signalsClause(signals, audience),
    ...comparisons.map((comparison) => comparisonClause(comparison, audience)),
    rate && `the site has already had ${made} in ${period(rate.seconds)}`,
  ].filter((clause) => clause !== undefined);
}

function placeWords({ origins, except_origins, frames, agents, except_agents }: Scope): string {
  const sites = origins ? ` on ${listed(origins, 'or')}` : except_origins && ' on any site';
  const except = except_origins && ` except ${listed(except_origins, 'and')}`;
  const frameWords = frames?.map((frame) => FRAME_WORDS[frame]);
  const callers = [
    agents && ` for the agent ${listed(agents, 'or')}`,
    except_agents && ` unless the agent is ${listed(except_agents, 'or')}`,
  ];
  return [sites, except, frameWords && ` in ${listed(frameWords, 'or')}`, ...callers].join('');
}

function toolWords({ tools, except_tools }: Scope): string | undefined {
  const named = tools && listed(tools, 'or');
  return except_tools ? `${named ?? 'any tool'} except ${listed(except_tools, 'and')}` : named;
}

function action(rule: Rule, tools: string | undefined, isConditional: boolean): string {
  if (rule.repeatable) return `Treat ${tools} as safe to repeat`;
  if (isResultRule(rule)) {
    const result = tools ? `the result of ${tools}` : isConditional ? 'a result' : 'every result';
    return `${rule.verdict === 'redact' ? 'Redact' : 'Withhold'} ${result}`;
  }
  const object = tools ?? (isConditional ? undefined : 'every call');
  const ask = rule.passkey ? 'Ask with the passkey' : 'Ask';
  if (rule.verdict === 'ask') return object ? `${ask} before ${object}` : ask;
  if (rule.verdict === 'warn') return object ? `Warn about ${object}` : 'Warn';
  return [rule.verdict === 'deny' ? 'Deny' : 'Allow', object].filter(Boolean).join(' ');
}

function sentence(rule: Rule, place: string, audience: Audience): string {
  const clauses = conditionClauses(rule.when ?? {}, audience);
  const when = clauses.length > 0 ? ` when ${clauses.join(' and ')}` : '';
  return `${action(rule, toolWords(rule.scope ?? {}), clauses.length > 0)}${place}${when}.`;
}

/** A rule as one English sentence. Its stage, note and remedy are left to the caller. */
export function describeRule(rule: Rule): string {
  return sentence(rule, placeWords(rule.scope ?? {}), 'person');
}

/** The same for a rule that applies where the agent is. It names no site at all. */
export function describeRuleToAgent(rule: Rule): string {
  return sentence(rule, rule.scope?.origins || rule.scope?.frames ? ' here' : '', 'agent');
}

export function describeListing(listing: Listing): string {
  return `Admit ${listing.tools ? listed(listing.tools, 'and') : 'every tool'} on ${listed(listing.origins, 'and')}.`;
}

export function describeClass({ origin, tool, risk }: ToolClass): string {
  return `${tool} on ${origin} ${RISK_WORDS[risk]}.`;
}
