import { browser } from 'wxt/browser';
import { installFingerprint } from '../../../log/store/install-key';
import { messageOf } from '../../../protocol/message-of';
import { Button } from '../../kit/buttons';
import { Disclosure } from '../../kit/section';
import { ErrorState } from '../../kit/states';
import { t } from '../../kit/text';
import { toast } from '../../kit/toast';
import { Fingerprint } from '../fingerprint';
import { useRead } from '../source';
import { EraseSite } from './erase-site';
import { ExportPart } from './export-part';
import { KeepingForm } from './keeping-form';

export function LogOptions() {
  return (
    <section class="box log-options" aria-label={t('activity_options')}>
      <Disclosure summary={t('activity_export_part')}>
        <ExportPart />
      </Disclosure>
      <Disclosure summary={t('activity_key')}>
        <SigningKey />
      </Disclosure>
      <Disclosure summary={t('activity_keeping')}>
        <KeepingForm />
      </Disclosure>
      <Disclosure summary={t('activity_erase')}>
        <EraseSite />
      </Disclosure>
      <div class="stack tight">
        <Button onPress={() => browser.tabs.create({ url: browser.runtime.getURL('/review.html') })}>
          {t('activity_review')}
        </Button>
        <p class="muted small">{t('activity_review_hint')}</p>
      </div>
    </section>
  );
}

function SigningKey() {
  const query = useRead(({ db }) => installFingerprint(db), []);
  if (query.phase === 'loading') return null;
  if (query.phase === 'failed') return <ErrorState message={query.message} />;
  const copy = () =>
    navigator.clipboard.writeText(query.value).then(
      () => toast(t('activity_copied')),
      (error) => toast(messageOf(error), 'danger'),
    );
  return (
    <>
      <p>{t('activity_key_hint')}</p>
      <Fingerprint value={query.value} />
      <Button onPress={copy}>{t('activity_copy')}</Button>
    </>
  );
}
