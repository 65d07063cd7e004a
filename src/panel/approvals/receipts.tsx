// An ended request: what was asked, who decided, what changed, and its audit events.
import type { Card, Ending } from '../../protocol/card';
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
import { t } from '../kit/text';
import { ValueView } from '../kit/value-view';
import { describeEnding, ENDING_TONES, type EndedCard, hasEnded, shownStatus } from './endings';
import { InputView } from './input-view';
import { Part } from './part';
import { unwrapped } from './result-parts';

const FIRST_RECEIPTS = 10;

export function Receipts({ cards }: { cards: Card[] }) {
  const ended = cards.filter(hasEnded).sort((a, b) => b.state.at - a.state.at);
  const [shown, more] = usePaged(ended, FIRST_RECEIPTS);
  if (ended.length === 0) return null;
  return (
    <section class="box receipts">
      <h2 class="section-title">{t('approvals_receipts')}</h2>
      <ul class="list">
        {shown.map((card, index) => (
          <li key={card.id}>
            <ErrorBoundary>
              <Receipt card={card} open={index === 0 && card.state.by !== undefined} />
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
  const summary = (
    <>
      <span class="spread">
        <ToolName name={card.definition.name} />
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
      {card.place.frame !== 'top' && <PlaceView place={card.place} />}
      <p>
        {card.plan && `${t('approvals_step_of', card.plan.step, card.plan.steps)} `}
        {describeEnding(card.state)}
      </p>
      <Outcome ending={ending} />
      <Undo card={card} />
      <InputView card={card} />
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
  if (ending.status !== 'APPROVED_EXECUTED') return null;
  const { changed } = ending;
  return (
    <Part title={t('approvals_changed')} source={t(`approvals_changed_${changed?.source ?? 'none'}`)}>
      {changed && <ChangeList changes={changed.changes} />}
    </Part>
  );
}

function Undo({ card: { id, undo } }: { card: Card }) {
  if (!undo) return null;
  if (undo !== 'offered') {
    return <Notice tone={undo === 'failed' ? 'danger' : 'info'}>{t(`approvals_undo_${undo}`)}</Notice>;
  }
  return (
    <ArmedButton subject={id} onPress={() => send({ type: 'undo', id })}>
      {t('approvals_undo')}
    </ArmedButton>
  );
}
