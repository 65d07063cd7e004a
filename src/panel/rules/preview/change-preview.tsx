// The one preview of a change to the person's rules, whether it comes from a file, a preset, the history or the editor.
import { useMemo } from 'preact/hooks';
import { cautionsFor } from '../../../policy/cautions';
import { diffRulesets } from '../../../policy/diff';
import { looserParts } from '../../../policy/loosens';
import type { Policy } from '../../../policy/policy';
import { isResultRule } from '../../../policy/rule';
import type { Ruleset } from '../../../policy/ruleset';
import { listed } from '../../../policy/wording';
import { compareOn } from '../../../review/compare';
import type { PublishCause } from '../../../store/rulesets';
import { Notice } from '../../kit/notice';
import { usePaged } from '../../kit/paged';
import { panelState } from '../../kit/state';
import { ErrorState } from '../../kit/states';
import { plural, rich, t } from '../../kit/text';
import { ChangeRow } from '../../learning/changes';
import { recent, recentCalls } from '../recent';
import { Sentence } from '../sentence';
import { countsText } from './change-summary';
import { RulesetDiff } from './ruleset-diff';

const FIRST_CALLS = 3;

type Props = { policy: Policy; next: Ruleset };

function RecentCalls({ policy, next }: Props) {
  const calls = recentCalls.value;
  const { changes, unjudged } = useMemo(() => compareOn(calls ?? [], policy, next), [calls, policy, next]);
  const [shown, more] = usePaged(changes, FIRST_CALLS);
  if (!calls) {
    const state = recent.value;
    return state.phase === 'failed' ? (
      <ErrorState message={state.message} />
    ) : (
      <p class="muted">{t('learning_reading')}</p>
    );
  }
  if (calls.length === 0) return <p class="muted small">{t('rules_calls_none')}</p>;
  return (
    <div class="stack tight">
      <p class={changes.length > 0 ? 'rule-preview' : 'muted small'}>
        {plural(changes.length > 0 ? 'rules_calls_changed' : 'rules_calls_same', calls.length, changes.length)}
      </p>
      {unjudged > 0 && <p class="muted small">{plural('rules_calls_unjudged', unjudged)}</p>}
      {shown.length > 0 && (
        <ul class="list">
          {shown.map((change) => (
            <ChangeRow
              key={change.seq}
              change={change}
              text={t('rules_shift', t(`rules_now_${change.from}`), t(`learning_would_${change.to}`))}
            />
          ))}
        </ul>
      )}
      {more}
    </div>
  );
}

export function ChangePreview({ policy, next, cause }: Props & { cause: PublishCause }) {
  const present = policy.own.ruleset;
  const [changes, looser, cautions] = useMemo(() => {
    const known = cautionsFor(present);
    const added = cautionsFor(next).filter((caution) => cause === 'import' || !known.includes(caution));
    return [diffRulesets(present, next, cause), looserParts(present, next), added] as const;
  }, [present, next, cause]);
  if (changes.length === 0) return <p class="muted">{t('rules_preview_same')}</p>;
  const isLooser = looser.length > 0;
  const warning = [t('rules_looser'), ...looser.map((part) => t(`rules_looser_${part}`))].join(' ');
  const counted = changes.filter(({ part }) => part !== 'name');
  const pauses = (panelState.value?.pauses ?? []).map(({ origin }) => origin);
  const isAboutResults = changes.some(
    (change) => change.part === 'rule' && [change.before, change.after].some((rule) => rule && isResultRule(rule)),
  );
  return (
    <div class="stack rule-change">
      {!isLooser && <p class="muted small">{t('rules_no_looser')}</p>}
      {(isLooser || cautions.length > 0) && (
        <Notice tone="warn">
          {[...(isLooser ? [warning] : []), ...cautions].map((text) => (
            <p key={text}>{text}</p>
          ))}
        </Notice>
      )}
      {counted.length > 2 && <p class="rule-preview">{countsText(counted)}</p>}
      <RulesetDiff changes={changes} isProposed />
      <RecentCalls policy={policy} next={next} />
      {isAboutResults && <p class="muted small">{t('rules_calls_results')}</p>}
      {pauses.length > 0 && (
        <p class="small">{rich('rules_paused_sites', <Sentence text={listed(pauses, 'and')} />)}</p>
      )}
    </div>
  );
}
