// Whether one rule does at least what another does, to every call. A no may only mean that it could not be shown.
import { RISKS } from '../protocol/tool';
import { coversComparison } from './covers-comparison';
import { coversScope, coversSites } from './covers-scope';
import { strictness } from './match';
import { isResultRule, type Rule, type SignalTest } from './rule';

/** How hard a rule acts where it holds, at its stage. 0 is not at all. */
function force({ verdict, stage = 'block' }: Rule): number {
  if (stage === 'shadow' || stage === 'paused') return 0;
  if (verdict === 'redact' || verdict === 'withhold') return stage === 'warn' ? 0 : 1 + Number(verdict === 'withhold');
  return Math.min(strictness(verdict), strictness(stage === 'warn' ? 'warn' : 'deny'));
}

const hasDoubtfulCondition = ({ when }: Rule) => !!(when?.signals || when?.arguments || when?.rate);

/** An allow rule does have an effect: it warns where it is indeterminate. */
export function isInert(rule: Rule): boolean {
  const isOff = rule.stage === 'shadow' || rule.stage === 'paused';
  return force(rule) === 0 && (isOff || rule.verdict !== 'allow' || !hasDoubtfulCondition(rule));
}

function coversSignal(wide: SignalTest, narrow: SignalTest): boolean {
  const sitesOf = ({ sources, except_sources }: SignalTest) => ({ origins: sources, except_origins: except_sources });
  return (
    wide.type === narrow.type &&
    (wide.min_confidence ?? 0) <= (narrow.min_confidence ?? 0) &&
    (wide.amount_above ?? -Infinity) <= (narrow.amount_above ?? -Infinity) &&
    coversSites(sitesOf(wide), sitesOf(narrow))
  );
}

/** Calls are counted under the rule's id, so a rate under another id would start from nothing. */
function coversRate(wide: Rule, narrow: Rule): boolean {
  const [a, b] = [wide.when?.rate, narrow.when?.rate];
  return !a || (!!b && wide.id === narrow.id && a.calls <= b.calls && a.seconds >= b.seconds);
}

function coversConditions({ when: wide = {} }: Rule, { when: narrow = {} }: Rule): boolean {
  const { risk, signals, arguments: comparisons = [] } = wide;
  return (
    (narrow.risk ?? RISKS).every((one) => risk?.includes(one) ?? true) &&
    (!signals || !!narrow.signals?.every((test) => signals.some((wider) => coversSignal(wider, test)))) &&
    comparisons.every((wider) => narrow.arguments?.some((comparison) => coversComparison(wider, comparison)))
  );
}

/** Whether an ask of `wide` could be answered with less than one of `narrow`, or would show the site more. */
function asksMoreLightly(wide: Rule, narrow: Rule): boolean {
  // In doubt a denial only asks, and without the passkey. An operation with no name is in doubt for named tools.
  if (wide.verdict === 'deny') return !!narrow.passkey && (hasDoubtfulCondition(wide) || !!wide.scope?.tools);
  const testsContent = ({ when }: Rule) =>
    !!when?.signals?.some(({ type }) => type.startsWith('input.') && type !== 'input.amount');
  // The site's hooks are kept from an input only while that input is the reason to ask.
  if (testsContent(narrow) && !testsContent(wide) && !wide.when?.arguments) return true;
  if (wide.passkey || narrow.passkey) return !wide.passkey;
  const isGrantable = (rule: Rule) => !!rule.when?.risk && !hasDoubtfulCondition(rule);
  const isTrustable = ({ when: { signals = [] } = {} }: Rule) =>
    signals.some(({ type }) => type === 'input.carried_data') && !signals.some(({ sources }) => sources);
  const namesSources = !!narrow.when?.signals?.some(({ sources }) => sources);
  return (isGrantable(wide) && !isGrantable(narrow)) || (isTrustable(wide) && namesSources);
}

export function coversRule(wide: Rule, narrow: Rule): boolean {
  return (
    isResultRule(wide) === isResultRule(narrow) &&
    force(wide) >= Math.max(1, force(narrow)) &&
    coversRate(wide, narrow) &&
    coversScope(wide.scope, narrow.scope) &&
    coversConditions(wide, narrow) &&
    (isResultRule(narrow) || force(narrow) < strictness('ask') || !asksMoreLightly(wide, narrow))
  );
}
