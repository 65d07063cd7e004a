import { render } from 'preact';
import { browser } from 'wxt/browser';
import { announceRequests } from '../approvals/announcements';
import { connect, tabLoaded, watchTab } from '../kit/connection';
import { Empty } from '../kit/states';
import { t } from '../kit/text';
import { App } from './app';

/** The worker refuses the page anywhere else too. This only spares the person controls that would not work. */
async function isSidePanel(): Promise<boolean> {
  return window.top === window && !(await browser.tabs.getCurrent());
}

async function followActiveTab(): Promise<void> {
  const { id: windowId } = await browser.windows.getCurrent();
  browser.tabs.onActivated.addListener((active) => {
    if (active.windowId === windowId) watchTab(active.tabId);
  });
  browser.tabs.onUpdated.addListener((tabId, { status }) => status && tabLoaded(tabId));
  const [tab] = await browser.tabs.query({ active: true, windowId });
  if (tab?.id !== undefined) watchTab(tab.id);
}

export async function startPanel(root: HTMLElement): Promise<void> {
  if (!(await isSidePanel())) {
    render(
      <main>
        <h1 class="visually-hidden">{t('extension_name')}</h1>
        <Empty title={t('shell_not_panel')}>{t('shell_not_panel_hint')}</Empty>
      </main>,
      root,
    );
    return;
  }
  announceRequests();
  connect();
  render(<App />, root);
  await followActiveTab();
}
