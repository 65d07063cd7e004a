import { useState } from 'preact/hooks';
import type { Card } from '../../protocol/card';
import type { TrustTerms } from '../../protocol/grant';
import { LIMITS } from '../../protocol/limits';
import { REJECTION_CHOICES, type RejectionChoice } from '../../protocol/statuses';
import { ArmedButton, Button, TrustedButton } from '../kit/buttons';
import { TextField } from '../kit/fields';
import { Icon } from '../kit/icon';
import { send } from '../kit/send';
import { rich, t } from '../kit/text';
import { ToolSubject } from '../kit/tool-subject';
import { GrantTermsText } from '../settings/grant-terms';
import type { SettledClass } from './class-options';
import { DriftView } from './drift-view';
import type { FormReading } from './grant-form';
import { Progress } from './progress';

type Props = {
  steps: Card[];
  grant?: FormReading;
  settled?: SettledClass;
  trust?: TrustTerms;
  isCorrecting: boolean;
  titleId: string;
};

function grantLead(card: Card | undefined) {
  if (!card?.operations.length) return t('approvals_with_grant');
  return rich('approvals_with_grant_for', <ToolSubject {...card.grantFor} />);
}

/** The foot of a card. An approval names the digests that were drawn, so it can only mean what was seen. */
export function Decision({ steps, grant, settled, trust, isCorrecting, titleId }: Props) {
  const [note, setNote] = useState('');
  const [choosing, setChoosing] = useState(false);
  const waiting = steps.filter((step) => step.state.phase === 'pending');
  if (waiting.length === 0) return <Progress steps={steps} titleId={titleId} />;

  const terms = grant?.ok ? grant.terms : undefined;
  const approval = {
    type: 'approve',
    requests: waiting.map(({ id, digest }) => ({ id, digest })),
    grant: terms,
    trust,
  } as const;
  const unready = waiting.some((step) => step.preview.source === 'loading') || grant?.ok === false || isCorrecting;
  const reject = (choice?: RejectionChoice) =>
    send({ type: 'reject', ids: waiting.map((step) => step.id), choice, note: note.trim() || undefined });

  /** The class is a change of the rules, with that change's own checks. It is made only if the approval was taken. */
  async function approve(): Promise<void> {
    const [card] = waiting;
    const { ok } = await send(approval);
    if (!ok || !card?.unsure || !settled) return;
    await send(
      { type: 'set_tool_class', origin: card.place.origin, tool: card.unsure, risk: settled },
      t('tools_class_set'),
    );
  }

  return (
    <div class="card-foot" data-more={t('approvals_more_below')}>
      <DriftView steps={waiting} />
      {isCorrecting && <p class="muted small">{t('approvals_correcting')}</p>}
      {trust && (
        <p class="small">
          <strong>{t('approvals_with_trust')}</strong> <GrantTermsText terms={trust} />
        </p>
      )}
      {waiting.length > 1 && <p class="muted small">{t('approvals_plan_note')}</p>}
      {settled && (
        <p class="small">
          <strong>{t('approvals_with_class', t(`kit_risk_${settled}`))}</strong>
        </p>
      )}
      {terms && (
        <p class="small">
          <strong>{grantLead(waiting[0])}</strong> <GrantTermsText terms={terms} />
        </p>
      )}
      {grant?.ok === false && <p class="field-error">{t(`approvals_grant_bad_${grant.field}`)}</p>}
      {waiting.some((step) => step.needsPasskey) && (
        <p class="row muted small">
          <Icon name="key" />
          {t('approvals_needs_passkey')}
        </p>
      )}
      {(choosing || note) && (
        <TextField label={t('approvals_note')} maxLength={LIMITS.note} value={note} onChange={setNote} />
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
          subject={JSON.stringify([approval, settled])}
          disabled={unready}
          onPress={approve}
        >
          {t('approvals_approve')}
        </ArmedButton>
      </div>
    </div>
  );
}
