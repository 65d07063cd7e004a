// A card: who asks, what will change, why the person is asked, two buttons. It holds one request, or a plan of several.
import { useId, useState } from 'preact/hooks';
import type { Card } from '../../protocol/card';
import type { TrustTerms } from '../../protocol/grant';
import { CalledBy } from '../agents/agent-name';
import { RiskBadge } from '../kit/badges';
import { Button } from '../kit/buttons';
import { PlaceView } from '../kit/origin';
import { SiteText, ToolName } from '../kit/site-text';
import { rich, t } from '../kit/text';
import { ClassOptions, type SettledClass } from './class-options';
import { Correction } from './correction';
import { Decision } from './decision';
import { type GrantForm, readForm } from './grant-form';
import { GrantOptions } from './grant-options';
import { MoreOptions } from './more-options';
import type { Group } from './plans';
import { RequestView } from './request-view';
import { soleOperation, subjectName } from './subject';
import { TimeLeft } from './time-left';
import { TrustOptions } from './trust-options';

export function CardView({ steps, onSplit }: { steps: Group['steps']; onSplit: () => void }) {
  const titleId = useId();
  const [form, setForm] = useState<GrantForm>();
  const [settled, setSettled] = useState<SettledClass>();
  const [trust, setTrust] = useState<TrustTerms>();
  /** The id of the step whose values are being corrected. */
  const [correcting, setCorrecting] = useState<string>();
  const [first] = steps;
  const isPlan = steps.length > 1;
  const waiting = steps.filter((step) => step.state.phase === 'pending');
  const grantable = !isPlan && first.grantable && waiting.length > 0;
  const isUnsure = !isPlan && first.unsure !== undefined;
  const isTrustable = !isPlan && first.trustable.length > 0;
  const requestView = (card: Card) => (
    <RequestView card={card}>
      <Correction
        card={card}
        isOpen={correcting === card.id}
        onToggle={(on) => setCorrecting(on ? card.id : undefined)}
      />
    </RequestView>
  );
  return (
    <article class="card" aria-labelledby={titleId}>
      <div class="card-head">
        <div class="card-site">
          {waiting.length > 0 && <TimeLeft until={Math.min(...waiting.map((step) => step.expiresAt))} />}
          <PlaceView place={first.place} />
          <CalledBy agent={first.place.agent} />
        </div>
        {isPlan ? (
          <div class="spread">
            <h3 id={titleId}>{t('approvals_plan', steps.length)}</h3>
            <Button kind="link" onPress={onSplit}>
              {t('approvals_apart')}
            </Button>
          </div>
        ) : (
          <Title card={first} id={titleId} />
        )}
      </div>
      {/* The buttons stick to the foot of this part only, so they never cover who asks. */}
      <div>
        {isPlan ? (
          <ol class="steps">
            {steps.map((step, index) => (
              <li key={step.id} class="card-body stack">
                <Title card={step} step={index + 1} />
                {step.place.origin !== first.place.origin && <PlaceView place={step.place} />}
                {step.place.agent !== first.place.agent && <CalledBy agent={step.place.agent} />}
                {requestView(step)}
              </li>
            ))}
          </ol>
        ) : (
          <div class="card-body stack">{requestView(first)}</div>
        )}
        {waiting.length > 0 && (
          <div class="card-options">
            {isUnsure && <ClassOptions chosen={settled} onChange={setSettled} />}
            {isTrustable && <TrustOptions card={first} terms={trust} onChange={setTrust} />}
            {grantable && <GrantOptions card={first} form={form} onChange={setForm} />}
            <MoreOptions card={first} isPlan={isPlan} />
          </div>
        )}
        <Decision
          steps={steps}
          grant={grantable && form ? readForm(form) : undefined}
          settled={isUnsure ? settled : undefined}
          trust={isTrustable ? trust : undefined}
          isCorrecting={waiting.some(({ id }) => id === correcting)}
          titleId={titleId}
        />
      </div>
    </article>
  );
}

function Title({ card, id, step }: { card: Card; id?: string; step?: number }) {
  const { definition, risk, plan } = card;
  const operation = soleOperation(card);
  const name = <ToolName name={subjectName(card)} />;
  const words = operation?.description ?? [definition.title, definition.description].filter(Boolean).join(': ');
  return (
    <div class="stack tight">
      <div class="spread">
        <h3 id={id}>{step ? rich('approvals_step', step, name) : rich('approvals_run', name)}</h3>
        <RiskBadge risk={risk} />
      </div>
      {plan && !step && <p class="muted small">{t('approvals_step_of', plan.step, plan.steps)}</p>}
      {operation && (
        <p class="muted small">
          {rich(
            operation.description ? 'approvals_through' : 'approvals_through_described',
            <ToolName name={definition.name} />,
          )}
        </p>
      )}
      <div class="small">
        <span class="visually-hidden">{t('approvals_site_says')}</span>
        <SiteText text={words} block limit={220} />
      </div>
    </div>
  );
}
