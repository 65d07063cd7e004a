import { browser } from 'wxt/browser';
import type { Card } from '../../protocol/card';
import { messageOf } from '../../protocol/message-of';
import { isOpaque } from '../../protocol/tool';
import { Button, TrustedButton } from '../kit/buttons';
import { openNewRule } from '../kit/navigation';
import { Origin } from '../kit/origin';
import { Disclosure } from '../kit/section';
import { send, sendQuietly } from '../kit/send';
import { SiteText } from '../kit/site-text';
import { waitingCards } from '../kit/state';
import { rich, t } from '../kit/text';
import { toast } from '../kit/toast';
import { RawJson } from '../kit/value-view';
import { Part } from './part';
import { subjectName } from './subject';

async function blockSite(origin: string): Promise<void> {
  const reply = await send({ type: 'block_site', origin }, t('approvals_blocked'));
  const ids = waitingCards.value
    .filter(({ place }) => place.origin === origin || place.topOrigin === origin)
    .map((card) => card.id);
  // The block may have ended them already, which is no failure.
  if (reply.ok && ids.length > 0) await sendQuietly({ type: 'reject', ids, choice: 'never' });
}

async function showTab(tabId: number): Promise<void> {
  try {
    const tab = await browser.tabs.update(tabId, { active: true });
    if (tab) await browser.windows.update(tab.windowId, { focused: true });
  } catch (error) {
    toast(messageOf(error), 'danger');
  }
}

export function MoreOptions({ card, isPlan }: { card: Card; isPlan: boolean }) {
  const { place, definition } = card;
  // A sandboxed document has no origin that a rule could name, so the page that embeds it answers for it.
  const origin = isOpaque(place.origin) ? place.topOrigin : place.origin;
  return (
    <Disclosure summary={t('approvals_more')}>
      <Part title={t('approvals_page')}>
        <SiteText text={card.url} code limit={200} />
        <Button kind="link" onPress={() => showTab(card.tabId)}>
          {t('approvals_show_tab')}
        </Button>
      </Part>
      {!isPlan && (
        <Disclosure summary={t('tools_definition')}>
          <RawJson value={definition} />
        </Disclosure>
      )}
      {!isOpaque(origin) && (
        <div class="stack tight">
          <div class="row">
            {!isPlan && (
              <Button onPress={() => openNewRule({ origin, tool: subjectName(card) })}>{t('tools_make_rule')}</Button>
            )}
            <TrustedButton kind="danger" onPress={() => blockSite(origin)}>
              {t('approvals_block')}
            </TrustedButton>
          </div>
          <p class="muted small">{rich('approvals_block_hint', <Origin origin={origin} brief />)}</p>
        </div>
      )}
    </Disclosure>
  );
}
