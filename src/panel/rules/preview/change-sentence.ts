import { describeClass, describeListing, describeRule } from '../../../policy/describe';
import type { RulesetChange } from '../../../policy/diff';
import { t } from '../../kit/text';

/** One side of a change to the rules, or `undefined` where that side has nothing. */
export function sentenceOf(change: RulesetChange, side: 'before' | 'after'): string | undefined {
  switch (change.part) {
    case 'name':
      return change[side] && t('rules_named', change[side]);
    case 'mode':
      return change[side] && t(`rules_mode_${change[side]}`);
    case 'grants':
      return t(change[side] ? 'rules_grants_on' : 'rules_grants_off');
    case 'listing':
      return change[side] && describeListing(change[side]);
    case 'class':
      return change[side] && describeClass(change[side]);
    case 'rule': {
      const rule = change[side];
      const { stage = 'block' } = rule ?? {};
      return rule && describeRule(rule) + (stage === 'block' ? '' : ` (${t(`kit_stage_${stage}`)})`);
    }
  }
}
