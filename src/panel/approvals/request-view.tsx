import type { Card } from '../../protocol/card';
import { t } from '../kit/text';
import { withHiddenSpelled } from '../kit/text-pieces';
import { InputView } from './input-view';
import { Part } from './part';
import { PreviewView } from './preview-view';
import { Warnings } from './warnings';

/** All that there is to read about one request. */
export function RequestView({ card }: { card: Card }) {
  const { source } = card.preview;
  // A diff says more than the arguments do, so it comes first where there is one.
  const diffFirst = source === 'stage' || source === 'form';
  return (
    <>
      <Warnings card={card} />
      {diffFirst && <PreviewView preview={card.preview} />}
      <InputView card={card} />
      <Reasons card={card} />
      {!diffFirst && <PreviewView preview={card.preview} />}
    </>
  );
}

function Reasons({ card: { reasons, riskReason, grantMisses, plan } }: { card: Card }) {
  return (
    <Part title={t('approvals_why')}>
      {plan && reasons.length === 0 && <p class="muted small">{t('approvals_waits_with_plan')}</p>}
      {reasons.some((reason) => reason.byRisk) && <p>{withHiddenSpelled(riskReason)}</p>}
      {reasons.map(({ ruleId, sentence, managed, indeterminate }) => (
        <p key={`${managed} ${ruleId}`} class="muted small">
          {t(managed ? 'approvals_managed_rule' : 'approvals_rule', withHiddenSpelled(sentence))}{' '}
          {indeterminate && t('approvals_indeterminate')}
        </p>
      ))}
      {[...new Set(grantMisses)].map((miss) => (
        <p key={miss}>{t(`approvals_miss_${miss}`)}</p>
      ))}
    </Part>
  );
}
