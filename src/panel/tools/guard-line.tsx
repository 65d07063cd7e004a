// The active tab's status, in words.
import { computed } from '@preact/signals';
import { browser } from 'wxt/browser';
import { type GuardStatus, isExposed } from '../../protocol/guard-status';
import { Button } from '../kit/buttons';
import { openView } from '../kit/navigation';
import { Notice } from '../kit/notice';
import { activeTab, unreachable } from '../kit/state';
import { plural, t } from '../kit/text';

/** What a worker last said no longer holds once it has stopped answering. */
export const tabStatus = computed((): GuardStatus => {
  const status = activeTab.value?.status ?? { is: 'unknown' };
  return unreachable.value && !isExposed(status) ? { is: 'refusing' } : status;
});

export function statusTitle(status: GuardStatus): string {
  return status.is === 'unguarded_tools' ? plural('status_unguarded_tools', status.count) : t(`status_${status.is}`);
}

export function ReloadButton() {
  const tabId = activeTab.value?.tabId;
  return tabId === undefined ? null : <Button onPress={() => browser.tabs.reload(tabId)}>{t('tools_reload')}</Button>;
}

export function GuardLine() {
  const status = tabStatus.value;
  const title = <strong>{statusTitle(status)}</strong>;
  switch (status.is) {
    case 'guarded':
    case 'unknown':
      return <Notice tone={status.is === 'guarded' ? 'good' : 'neutral'}>{title}</Notice>;
    case 'unguarded_tools':
    case 'unguarded_api': {
      const mayRefuse = status.is === 'unguarded_tools' && status.mayRefuse;
      return (
        <Notice tone="danger">
          {title}
          <p>{t(mayRefuse ? 'tools_unguarded_before_install' : 'status_unguarded_hint')}</p>
          {mayRefuse ? <ReloadButton /> : <Button onPress={() => openView('tools')}>{t('status_see_why')}</Button>}
        </Notice>
      );
    }
    case 'needs_reload':
    case 'blocked':
    case 'shut_out':
      return (
        <Notice tone={({ needs_reload: 'warn', blocked: 'danger', shut_out: 'neutral' } as const)[status.is]}>
          {title}
          <p>{t(`status_${status.is}_hint`)}</p>
          {status.is === 'needs_reload' && <ReloadButton />}
        </Notice>
      );
    // Each of these has a banner above every view, with its remedy.
    case 'no_site_access':
    case 'refusing':
    case 'paused':
      return null;
  }
}
