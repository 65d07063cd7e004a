import { useMemo } from 'preact/hooks';
import { diffRulesets, type RulesetChange } from '../../policy/diff';
import type { Ruleset } from '../../policy/ruleset';
import { Badge } from '../kit/badges';
import { DiffView } from '../kit/diff-view';
import { usePaged } from '../kit/paged';
import { Disclosure } from '../kit/section';
import { t } from '../kit/text';
import { sentenceOf } from './change-sentence';
import { Sentence } from './sentence';

const FIRST_CHANGES = 12;
const TONES = { added: 'good', removed: 'danger', changed: 'info' } as const;

function ChangeRow({ change }: { change: RulesetChange }) {
  const [before, after] = [sentenceOf(change, 'before'), sentenceOf(change, 'after')];
  const kind = before && after ? 'changed' : after ? 'added' : 'removed';
  return (
    <li class="stack tight">
      <p>
        <Badge tone={TONES[kind]}>{t(`rules_diff_${kind}`)}</Badge> <Sentence text={after ?? before ?? ''} />
      </p>
      {kind === 'changed' && before !== after && (
        <p class="muted small">
          {t('kit_before')} <Sentence text={before ?? ''} />
        </p>
      )}
      {/* A sentence leaves out the remedy, and the end of a long list. */}
      {kind === 'changed' && before === after && (
        <Disclosure summary={t('rules_diff_details')}>
          <DiffView before={change.before} after={change.after} />
        </Disclosure>
      )}
    </li>
  );
}

export function RulesetDiff({ before, after }: { before: Ruleset; after: Ruleset }) {
  const changes = useMemo(() => diffRulesets(before, after), [before, after]);
  const [shown, more] = usePaged(changes, FIRST_CHANGES);
  if (changes.length === 0) return <p class="muted">{t('kit_no_changes')}</p>;
  return (
    <>
      <ul class="list">
        {shown.map((change, index) => (
          <ChangeRow key={index} change={change} />
        ))}
      </ul>
      {more}
    </>
  );
}
