import { useRef } from 'preact/hooks';
import { currentView, VIEW_NAMES, type ViewName } from '../kit/navigation';
import { ErrorBoundary } from '../kit/states';
import { t } from '../kit/text';
import { Banners } from './banners';
import { LiveRegions } from './live-regions';
import { Tabs } from './tabs';
import { VIEWS } from './views';
import './shell.css';

export function App() {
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

function TabPanel({ name }: { name: ViewName }) {
  const View = VIEWS[name];
  const selected = currentView.value === name;
  // Rules stays mounted once it was seen, so that a half-written rule outlives a look at a card.
  const kept = useRef(false);
  kept.current ||= selected && name === 'rules';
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
