// A card: who asks, what will change, why the person is asked, two buttons. It holds one request, or a plan of several.
import { useId, useState } from 'preact/hooks';
import type { Card } from '../../protocol/card';
import { RiskBadge } from '../kit/badges';
import { Button } from '../kit/buttons';
import { PlaceView } from '../kit/origin';
import { SiteText, ToolName } from '../kit/site-text';
import { rich, t } from '../kit/text';
import { Decision } from './decision';
import { type GrantForm, readForm } from './grant-form';
import { GrantOptions } from './grant-options';
import { MoreOptions } from './more-options';
import type { Group } from './plans';
import { RequestView } from './request-view';
import { TimeLeft } from './time-left';

export function CardView({ steps, onSplit }: { steps: Group['steps']; onSplit: () => void }) {
  const titleId = useId();
  const [form, setForm] = useState<GrantForm>();
  const [first] = steps;
  const isPlan = steps.length > 1;
  const waiting = steps.filter((step) => step.state.phase === 'pending');
  const grantable = !isPlan && first.grantable && waiting.length > 0;
  return (
    <article class="card" aria-labelledby={titleId}>
      <div class="card-head">
        <div class="card-site">
          {waiting.length > 0 && <TimeLeft until={Math.min(...waiting.map((step) => step.expiresAt))} />}
          <PlaceView place={first.place} />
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
                <RequestView card={step} />
              </li>
            ))}
          </ol>
        ) : (
          <div class="card-body stack">
            <RequestView card={first} />
          </div>
        )}
        {waiting.length > 0 && (
          <div class="card-options">
            {grantable && <GrantOptions card={first} form={form} onChange={setForm} />}
            <MoreOptions card={first} isPlan={isPlan} />
          </div>
        )}
        <Decision steps={steps} grant={grantable && form ? readForm(form) : undefined} titleId={titleId} />
      </div>
    </article>
  );
}

function Title({ card: { definition, risk, plan }, id, step }: { card: Card; id?: string; step?: number }) {
  const name = <ToolName name={definition.name} />;
  return (
    <div class="stack tight">
      <div class="spread">
        <h3 id={id}>{step ? rich('approvals_step', step, name) : rich('approvals_run', name)}</h3>
        <RiskBadge risk={risk} />
      </div>
      {plan && !step && <p class="muted small">{t('approvals_step_of', plan.step, plan.steps)}</p>}
      <div class="small">
        <span class="visually-hidden">{t('approvals_site_says')}</span>
        <SiteText text={[definition.title, definition.description].filter(Boolean).join(': ')} block limit={220} />
      </div>
    </div>
  );
}
