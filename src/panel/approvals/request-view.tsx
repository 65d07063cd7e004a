import type { ComponentChildren } from 'preact';
import type { Card } from '../../protocol/card';
import { isObject } from '../../protocol/json';
import { t } from '../kit/text';
import { withHiddenSpelled } from '../kit/text-pieces';
import { BasisView } from './basis-view';
import { InputView } from './input-view';
import { DefaultsView, OperationsView } from './operations-view';
import { Part } from './part';
import { PreviewView } from './preview-view';
import { hasFacts, StakesView } from './stakes-view';
import { soleOperation } from './subject';
import { Warnings } from './warnings';

/** A form's fields hold the input, and each value is shown once. Input that the form has no field for is shown apart. */
function isShownByForm({ preview, input }: Card): boolean {
  if (preview.source !== 'form' || !isObject(input)) return false;
  return Object.keys(input).every((key) => preview.fields.some(({ name, setByAgent }) => setByAgent && name === key));
}

/** All that there is to read about one request. It leads with what is at stake, by the best source there is. */
export function RequestView({ card, children }: { card: Card; children?: ComponentChildren }) {
  const { preview, stakes } = card;
  const leads = hasFacts(card);
  const isChecked = leads || stakes?.reads.length;
  return (
    <>
      <Warnings card={card} />
      <OperationsView card={card} />
      {leads && <StakesView card={card} />}
      {preview.source !== 'none' && <PreviewView card={card} />}
      {!isShownByForm(card) && <InputView card={card} />}
      <DefaultsView defaults={[...card.defaults, ...(soleOperation(card)?.defaults ?? [])]} />
      {children}
      {!leads && <StakesView card={card} />}
      <Reasons card={card} />
      <BasisView reads={stakes?.reads ?? []} isOpen={!leads && preview.source === 'none'} />
      {preview.source === 'none' && (preview.cause || !isChecked) && <PreviewView card={card} />}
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
