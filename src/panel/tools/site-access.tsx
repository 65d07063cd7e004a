import { browser } from 'wxt/browser';
import { Button } from '../kit/buttons';
import { Notice } from '../kit/notice';
import { t } from '../kit/text';

/** The browser asks the person, in a prompt of its own. The worker hears of the answer. */
const askForAccess = () => browser.permissions.request({ origins: ['<all_urls>'] }).catch(openSettings);
const openSettings = () => browser.tabs.create({ url: `chrome://extensions/?id=${browser.runtime.id}` });

export function SiteAccessWarning() {
  return (
    <Notice tone="danger" alert>
      <strong>{t('status_no_site_access')}</strong>
      <p>{t('status_no_site_access_hint')}</p>
      <div class="row">
        <Button kind="primary" onPress={askForAccess}>
          {t('status_allow_all_sites')}
        </Button>
        <Button kind="link" onPress={openSettings}>
          {t('status_open_settings')}
        </Button>
      </div>
    </Notice>
  );
}
