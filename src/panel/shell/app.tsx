import { useRef } from 'preact/hooks';
import { browser } from 'wxt/browser';
import { Button } from '../kit/buttons';
import { currentView, VIEW_NAMES, type ViewName } from '../kit/navigation';
import { Notice } from '../kit/notice';
import { isWorkerOutdated } from '../kit/state';
import { ErrorBoundary } from '../kit/states';
import { t } from '../kit/text';
import { Banners } from './banners';
import { LiveRegions } from './live-regions';
import { Tabs } from './tabs';
import { VIEWS } from './views';
import './shell.css';

export function App() {
  if (isWorkerOutdated.value) return <Outdated />;
  return (
    <>
      <header class="top">
        <h1 class="visually-hidden">{t('extension_name')}</h1>
        <Tabs />
        <LiveRegions />
      </header>
      <main class="stack">
        <Banners />
        {VIEW_NAMES.map((name) => (
          <TabPanel key={name} name={name} />
        ))}
      </main>
    </>
  );
}

function Outdated() {
  return (
    <main class="stack">
      <Notice tone="danger" alert>
        <p>{t('shell_outdated')}</p>
        <Button onPress={() => browser.runtime.reload()}>{t('shell_reload')}</Button>
      </Notice>
    </main>
  );
}

function TabPanel({ name }: { name: ViewName }) {
  const View = VIEWS[name];
  const selected = currentView.value === name;
  // These stay mounted once seen, so that a half-written rule or grant outlives a look at another view.
  const kept = useRef(false);
  kept.current ||= selected && (name === 'rules' || name === 'approvals');
  return (
    <div role="tabpanel" id={`view-${name}`} aria-labelledby={`tab-${name}`} hidden={!selected}>
      {(selected || kept.current) && (
        <div class="stack">
          <ErrorBoundary>
            <View />
          </ErrorBoundary>
        </div>
      )}
    </div>
  );
}
