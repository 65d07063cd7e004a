// A rule's sentence leaves out its advice, its note and the end of a long list. These parts leave out nothing.
import type { RulesetChange } from '../../../policy/diff';
import type { Comparison, Rule, SignalTest } from '../../../policy/rule';
import { FRAME_WORDS, LONGEST_LIST, OP_WORDS, period, RISK_WORDS } from '../../../policy/wording';
import { t } from '../../kit/text';
import { fieldText } from '../comparison-form';
import { signalName } from '../names';

type Part = [label: string, values: string[]];
/** `isWhole`: none of its values stays. */
export type ChangedPart = { label: string; removed: string[]; added: string[]; isWhole: boolean };

const valueText = (value: unknown) => (typeof value === 'string' ? `“${value}”` : String(value));
const given = (value: unknown) => (value === undefined ? [] : [String(value)]);

function comparisonPart(comparison: Comparison): Part {
  const [field, test] = [`“${fieldText(comparison.path)}”`, OP_WORDS[comparison.op]];
  if (!('value' in comparison)) return [field, [test]];
  const { value } = comparison;
  return Array.isArray(value) ? [`${field} ${test}`, value.map(valueText)] : [field, [`${test} ${valueText(value)}`]];
}

function signalParts({ type, min_confidence, amount_above, sources = [], except_sources = [] }: SignalTest): Part[] {
  const name = signalName(type);
  const percent = min_confidence === undefined ? undefined : Number((min_confidence * 100).toFixed(6));
  return [
    [`${name}: ${t('rules_amount_above')}`, given(amount_above)],
    [`${name}: ${t('rules_confidence')}`, given(percent)],
    [`${name}: ${t('rules_sources')}`, sources],
    [`${name}: ${t('rules_except_sources')}`, except_sources],
  ];
}

const wordsFor = ({ remedy, note }: Rule): Part[] => [
  [t('rules_remedy'), given(remedy)],
  [t('rules_note'), given(note)],
];

function ruleParts(rule: Rule): Part[] {
  const { scope = {}, when = {}, stage = 'block', resumes_as } = rule;
  const { signals = [], rate } = when;
  const lists = ['except_origins', 'except_tools', 'agents', 'except_agents'] as const;
  return [
    [t('rules_action'), [t(`rules_action_${rule.repeatable ? 'repeatable' : rule.verdict}`)]],
    [t('rules_part_stage'), [stage === 'block' ? t('rules_in_force') : t(`kit_stage_${stage}`)]],
    [t('rules_part_resumes'), given(resumes_as && t(`kit_stage_${resumes_as}`))],
    [t('rules_passkey'), [t(rule.passkey ? 'rules_part_yes' : 'rules_part_no')]],
    [t('rules_origins'), scope.origins ?? [t('rules_every_site')]],
    [t('rules_tools'), scope.tools ?? [t('rules_every_tool')]],
    ...lists.map((list): Part => [t(`rules_${list}`), scope[list] ?? []]),
    [t('rules_frames'), scope.frames?.map((frame) => FRAME_WORDS[frame]) ?? []],
    [t('rules_part_risk'), when.risk?.map((risk) => RISK_WORDS[risk]) ?? [t('rules_any')]],
    [t('rules_part_signals'), signals.map(({ type }) => signalName(type))],
    ...signals.flatMap(signalParts),
    ...(when.arguments ?? []).map(comparisonPart),
    [t('rules_calls'), given(rate && t('rules_part_rate', rate.calls, period(rate.seconds)))],
    ...wordsFor(rule),
    [t('rules_part_id'), [rule.id]],
  ];
}

/** A rule can test one field or signal twice, and the two must not run together. */
function byLabel(parts: Part[]): Map<string, string[]> {
  const times = new Map<string, number>();
  return new Map(
    parts.map(([label, values]) => {
      const time = (times.get(label) ?? 0) + 1;
      times.set(label, time);
      return [time > 1 ? `${label} (${time})` : label, values];
    }),
  );
}

function partsOf(change: RulesetChange, side: 'before' | 'after'): Map<string, string[]> {
  if (change.part === 'rule' && change[side]) return byLabel(ruleParts(change[side]));
  if (change.part !== 'listing' || !change[side]) return new Map();
  return new Map([[t('rules_tools'), change[side].tools ?? [t('rules_every_tool')]]]);
}

function without(values: string[] = [], others: string[] = []): string[] {
  const known = new Set(others);
  return values.filter((value) => !known.has(value));
}

/** Of a changed rule or listing, each part that differs. Of one that comes or goes, what its sentence does not say. */
export function changedParts(change: RulesetChange): ChangedPart[] {
  const [old, now] = [partsOf(change, 'before'), partsOf(change, 'after')];
  const parts = [...new Set([...old.keys(), ...now.keys()])]
    .map((label) => ({
      label,
      removed: without(old.get(label), now.get(label)),
      added: without(now.get(label), old.get(label)),
      isWhole: without(old.get(label), now.get(label)).length === (old.get(label)?.length ?? 0),
    }))
    .filter(({ removed, added }) => removed.length + added.length > 0);
  if (change.before && change.after) return parts;
  const words = [t('rules_remedy'), t('rules_note')];
  return parts.filter(
    ({ label, removed, added }) => words.includes(label) || removed.length + added.length > LONGEST_LIST,
  );
}
