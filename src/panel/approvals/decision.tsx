import { useState } from 'preact/hooks';
import type { Card } from '../../protocol/card';
import { REJECTION_CHOICES, type RejectionChoice } from '../../protocol/statuses';
import { ArmedButton, Button, TrustedButton } from '../kit/buttons';
import { Icon } from '../kit/icon';
import { send } from '../kit/send';
import { t } from '../kit/text';
import { GrantTermsText } from '../settings/grant-terms';
import type { FormReading } from './grant-form';

type Props = { steps: Card[]; grant?: FormReading; titleId: string };

/** The foot of a card. An approval names the digests that were drawn, so it can only mean what was seen. */
export function Decision({ steps, grant, titleId }: Props) {
  const [choosing, setChoosing] = useState(false);
  const waiting = steps.filter((step) => step.state.phase === 'pending');
  if (waiting.length === 0) {
    const running = steps.some((step) => step.state.phase === 'running');
    return <p class="card-foot progress">{t(running ? 'approvals_running' : 'approvals_checking')}</p>;
  }

  const terms = grant?.ok ? grant.terms : undefined;
  const approval = {
    type: 'approve',
    requests: waiting.map(({ id, digest }) => ({ id, digest })),
    grant: terms,
  } as const;
  const unready = waiting.some((step) => step.preview.source === 'loading') || grant?.ok === false;
  const reject = (choice?: RejectionChoice) => send({ type: 'reject', ids: waiting.map((step) => step.id), choice });
  return (
    <div class="card-foot" data-more={t('approvals_more_below')}>
      {waiting.length > 1 && <p class="muted small">{t('approvals_plan_note')}</p>}
      {terms && (
        <p class="small">
          <strong>{t('approvals_with_grant')}</strong> <GrantTermsText terms={terms} />
        </p>
      )}
      {grant?.ok === false && <p class="field-error">{t(`approvals_grant_bad_${grant.field}`)}</p>}
      {waiting.some((step) => step.needsPasskey) && (
        <p class="row muted small">
          <Icon name="key" />
          {t('approvals_needs_passkey')}
        </p>
      )}
      <div class="decision">
        <div class="split-button">
          <TrustedButton aria-describedby={titleId} onPress={() => reject()}>
            {t('approvals_reject')}
          </TrustedButton>
          <Button aria-label={t('approvals_choice')} aria-expanded={choosing} onPress={() => setChoosing(!choosing)}>
            <Icon name="down" />
          </Button>
        </div>
        {choosing && (
          <fieldset class="choices">
            <legend>{t('approvals_choice_legend')}</legend>
            {REJECTION_CHOICES.map((choice) => (
              <TrustedButton key={choice} onPress={() => reject(choice)}>
                {t(`approvals_choice_${choice}`)}
              </TrustedButton>
            ))}
          </fieldset>
        )}
        <ArmedButton
          kind="primary"
          aria-describedby={titleId}
          subject={JSON.stringify(approval)}
          disabled={unready}
          onPress={() => send(approval)}
        >
          {t('approvals_approve')}
        </ArmedButton>
      </div>
    </div>
  );
}
