import type { TestedCall } from '../../../protocol/test-call';
import { Badge, RiskBadge } from '../../kit/badges';
import { Notice } from '../../kit/notice';
import { Origin } from '../../kit/origin';
import { usePaged } from '../../kit/paged';
import { rich, t } from '../../kit/text';
import { Sentence } from '../sentence';

const TONES = { allow: 'good', warn: 'info', ask: 'warn', deny: 'danger' } as const;
const FIRST_MATCHES = 5;

export function TesterResult({ tested }: { tested: TestedCall }) {
  const { effect, overriddenBy, reason, remedy, riskReason, source, shadowed } = tested;
  const [others, more] = usePaged(tested.others, FIRST_MATCHES);
  return (
    <>
      <Notice tone={TONES[effect]}>
        <strong>{t(`rules_verdict_${effect}`)}</strong>
        {overriddenBy && <p>{t(`rules_tester_by_${overriddenBy}`)}</p>}
        <p>
          <Sentence text={reason} />
        </p>
        {tested.isHidden && <p>{t('rules_tester_hidden')}</p>}
        {tested.needsPasskey && <p>{t('rules_tester_passkey')}</p>}
        {tested.isGrantable && <p>{t('rules_tester_grantable')}</p>}
        {remedy && <p>{rich('rules_tester_remedy', <Sentence text={remedy} />)}</p>}
      </Notice>
      <p>
        <RiskBadge risk={tested.risk} />{' '}
        {riskReason === undefined ? t('rules_tester_classed') : <Sentence text={riskReason} />}
      </p>
      <p class="muted small">
        {rich('rules_tester_at', <Origin origin={tested.place.origin} />)}{' '}
        {tested.place.frame !== 'top' && [rich('rules_tester_in', <Origin origin={tested.place.topOrigin} />), ' ']}
        {source !== 'page' && t(`rules_tester_from_${source}`)}
      </p>
      {others.length > 0 && (
        <div>
          <h3 class="small">{t('rules_tester_others')}</h3>
          <ul class="list">
            {others.map(({ sentence, staged, indeterminate }, index) => (
              <li key={index}>
                <Sentence text={sentence} /> {staged && <Badge tone="neutral">{t('kit_stage_warn')}</Badge>}{' '}
                {indeterminate && <Badge tone="warn">{t('rules_tester_unchecked')}</Badge>}
              </li>
            ))}
          </ul>
          {more}
        </div>
      )}
      {shadowed.length > 0 && <p class="muted small">{t('rules_tester_shadowed', shadowed.join(', '))}</p>}
    </>
  );
}
