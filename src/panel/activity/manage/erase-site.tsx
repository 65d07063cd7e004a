import { useState } from 'preact/hooks';
import { mayErase } from '../../../log/format/locks';
import { valueAt } from '../../../protocol/json';
import { TrustedButton } from '../../kit/buttons';
import { formatBytes } from '../../kit/format';
import { Notice } from '../../kit/notice';
import { readyValue } from '../../kit/query';
import { send } from '../../kit/send';
import { SiteText } from '../../kit/site-text';
import { panelState } from '../../kit/state';
import { plural, rich, t } from '../../kit/text';
import { toast } from '../../kit/toast';
import { SiteField } from '../name-fields';
import { useRead } from '../source';

export function EraseSite() {
  const [site, setSite] = useState<string>();
  const tally = readyValue(useRead(({ reader }) => reader.sites(), []))?.find((other) => other.site === site);
  async function erase(): Promise<void> {
    if (!tally) return;
    const reply = await send({ type: 'erase_site', site: tally.site });
    if (!reply.ok) return;
    setSite(undefined);
    toast(plural('activity_event_erased', Number(valueAt(reply.value, '/removed'))));
  }
  const locks = panelState.value?.locks;
  if (locks && !mayErase(locks)) return <p>{t('activity_erase_locked')}</p>;
  return (
    <>
      <p>{t('activity_erase_hint')}</p>
      <SiteField none={t('activity_choose_site')} value={site} onChange={setSite} />
      {tally && (
        <Notice tone="warn">
          {rich(
            'activity_erase_warning',
            <SiteText text={tally.site} code fixed />,
            plural('activity_calls', tally.calls),
            formatBytes(tally.bytes),
          )}{' '}
          {t('activity_erase_stays')}
        </Notice>
      )}
      <TrustedButton kind="danger" disabled={!tally} onPress={erase}>
        {t('activity_erase_now')}
      </TrustedButton>
    </>
  );
}
