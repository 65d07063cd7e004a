// An ended request: what was asked, who decided, what changed, and its audit events.
import type { Card, Ending } from '../../protocol/card';
import type { Changed } from '../../protocol/preview';
import { unwrapped } from '../../protocol/result-parts';
import { CalledBy } from '../agents/agent-name';
import { Badge } from '../kit/badges';
import { ArmedButton, Button } from '../kit/buttons';
import { ChangeList } from '../kit/change-list';
import { formatTime } from '../kit/format';
import { openCall } from '../kit/navigation';
import { Notice } from '../kit/notice';
import { Origin, PlaceView } from '../kit/origin';
import { usePaged } from '../kit/paged';
import { Disclosure } from '../kit/section';
import { send } from '../kit/send';
import { SiteText, ToolName } from '../kit/site-text';
import { ErrorBoundary } from '../kit/states';
import { rich, t } from '../kit/text';
import { ValueView } from '../kit/value-view';
import { describeEnding, ENDING_TONES, type EndedCard, hasEnded, inReceiptOrder, shownStatus, stepOf } from './endings';
import { InputView } from './input-view';
import { Part } from './part';
import { subjectName } from './subject';
import { PageUse } from './warnings';

const FIRST_RECEIPTS = 10;

export function Receipts({ cards }: { cards: Card[] }) {
  const ended = inReceiptOrder(cards.filter(hasEnded));
  const [shown, more] = usePaged(ended, FIRST_RECEIPTS);
  if (ended.length === 0) return null;
  return (
    <section class="box receipts">
      <h2 class="section-title">{t('approvals_receipts')}</h2>
      <ul class="list">
        {shown.map((card, index) => (
          <li key={`${card.id} ${!!card.pageUse}`}>
            <ErrorBoundary>
              <Receipt card={card} open={(index === 0 && card.state.by !== undefined) || !!card.pageUse} />
            </ErrorBoundary>
          </li>
        ))}
      </ul>
      {more}
    </section>
  );
}

function Receipt({ card, open }: { card: EndedCard; open: boolean }) {
  const { ending, at } = card.state;
  const step = stepOf(card);
  const name = <ToolName name={subjectName(card)} />;
  const summary = (
    <>
      <span class="spread">
        <span>{step ? rich('approvals_step', step.step, name) : name}</span>
        {card.undo === 'done' ? (
          <Badge tone="info">{t('approvals_undone')}</Badge>
        ) : (
          <Badge tone={ENDING_TONES[shownStatus(ending)]}>{t(`approvals_status_${shownStatus(ending)}`)}</Badge>
        )}
      </span>
      <span class="spread muted small">
        <Origin origin={card.place.origin} brief />
        {formatTime(at)}
      </span>
    </>
  );
  return (
    <Disclosure summary={summary} open={open}>
      <h3 class="visually-hidden">{t('approvals_receipt')}</h3>
      <CalledBy agent={card.place.agent} />
      {card.place.frame !== 'top' && <PlaceView place={card.place} />}
      <p>
        {step && `${t('approvals_step_of', step.step, step.steps)} `}
        {describeEnding(card)}
      </p>
      <PageUse card={card} />
      <Outcome ending={ending} />
      <Undo card={card} />
      {card.sent === undefined ? (
        <InputView card={card} />
      ) : (
        <Part title={t('approvals_sent')}>
          <ValueView value={card.sent} />
        </Part>
      )}
      {'result' in ending && ending.result !== undefined && (
        <Disclosure summary={t('approvals_result')}>
          <ValueView value={unwrapped(ending.result)} />
        </Disclosure>
      )}
      <Button kind="link" onPress={() => openCall(card.call)}>
        {t('approvals_events', card.events.map((seq) => `#${seq}`).join(', '))}
      </Button>
    </Disclosure>
  );
}

function Outcome({ ending }: { ending: Ending }) {
  if (ending.status === 'FAILED' && ending.error) return <SiteText text={ending.error} block />;
  if (ending.status === 'REJECTED' && ending.note) return <p>{t('approvals_your_note', ending.note)}</p>;
  if (ending.status === 'APPROVAL_STALE' && ending.changes?.length) return <ChangeList changes={ending.changes} />;
  if (ending.status !== 'APPROVED_EXECUTED') return null;
  const { changed, failure } = ending;
  if (failure) {
    return (
      <>
        {failure.words && (
          <Part title={t('approvals_site_said')}>
            <SiteText text={failure.words} block />
          </Part>
        )}
        {changed && changed.changes.length > 0 && <Changes changed={changed} />}
      </>
    );
  }
  // What a form has sent is shown by itself.
  return changed?.source === 'form' ? null : <Changes changed={changed} />;
}

function Changes({ changed }: { changed?: Changed }) {
  return (
    <Part title={t('approvals_changed')} source={t(`approvals_changed_${changed?.source ?? 'none'}`)}>
      {changed && <ChangeList changes={changed.changes} />}
    </Part>
  );
}

function Undo({ card: { id, undo } }: { card: Card }) {
  if (!undo) return null;
  return (
    <>
      {undo !== 'offered' && (
        <Notice tone={undo === 'running' || undo === 'done' ? 'info' : 'danger'}>{t(`approvals_undo_${undo}`)}</Notice>
      )}
      {(undo === 'offered' || undo === 'failed') && (
        <ArmedButton subject={id} onPress={() => send({ type: 'undo', id })}>
          {t('approvals_undo')}
        </ArmedButton>
      )}
    </>
  );
}
