import { useState } from 'preact/hooks';
import { isExposed } from '../../protocol/guard-status';
import type { DocumentView, TabView } from '../../protocol/panel-state';
import { TextField } from '../kit/fields';
import { Origin, PlaceView } from '../kit/origin';
import { usePaged } from '../kit/paged';
import { activeTab } from '../kit/state';
import { Empty, Loading } from '../kit/states';
import { plural, t } from '../kit/text';
import { SiteHold } from '../settings/hold-section';
import { WebMcpStatus } from '../settings/webmcp-status';
import { GuardLine, tabStatus } from './guard-line';
import { PauseControl } from './pause-control';
import { Routing } from './routing';
import { searchTools } from './search-tools';
import { ToolList } from './tool-list';
import { Unguarded } from './unguarded';
import './tools.css';

const SEARCH_FROM = 8;
const FIRST_DOCUMENTS = 10;

export function ToolsView() {
  const tab = activeTab.value;
  return tab ? <TabTools key={tab.tabId} tab={tab} /> : <Loading />;
}

function TabTools({ tab }: { tab: TabView }) {
  const [query, setQuery] = useState('');
  const documents = tab.documents.filter(({ tools, unguarded }) => tools.length + unguarded.length > 0);
  const guarded = documents.filter(({ tools }) => tools.length > 0);
  const [shown, more] = usePaged(guarded, FIRST_DOCUMENTS);
  const topOrigin = documents[0]?.place.topOrigin;
  const status = tabStatus.value;
  if (topOrigin === undefined) {
    // Only a page that Hatchway is in can be known to have none.
    const isKnown = status.is === 'guarded' || status.is === 'paused';
    return (
      <>
        <GuardLine />
        <Empty title={t(isKnown ? 'tools_empty' : 'tools_unseen')}>{t('tools_empty_hint')}</Empty>
        {isKnown && <WebMcpStatus />}
      </>
    );
  }
  const count = guarded.reduce((sum, { tools }) => sum + tools.length, 0);
  return (
    <>
      {/* While it is unknown too, so that its arrival moves no control under the pointer. */}
      {(status.is === 'guarded' || status.is === 'unknown') && <GuardLine />}
      {documents.map((document) => (
        <Unguarded key={document.id} document={document} />
      ))}
      <section class="box stack tight">
        <div class="spread">
          <h2>
            <Origin origin={topOrigin} />
          </h2>
          <span class="muted small">
            {isExposed(status) ? t('tools_count_guarded', count) : plural('tools_count', count)}
          </span>
        </div>
        <PauseControl origin={topOrigin} />
        <SiteHold origin={topOrigin} />
        {shown.map((document) => (
          <Routing key={document.id} document={document} named={guarded.length > 1} />
        ))}
      </section>
      {(count >= SEARCH_FROM || query) && (
        <TextField type="search" label={t('tools_search')} value={query} onChange={setQuery} />
      )}
      {shown.map((document) => (
        <DocumentTools key={document.id} document={document} query={query} />
      ))}
      {more}
    </>
  );
}

function DocumentTools({ document, query }: { document: DocumentView; query: string }) {
  const found = searchTools(document.tools, query);
  const listed = found.filter((tool) => tool.listing === 'listed');
  const rest = found.filter((tool) => tool.listing !== 'listed');
  return (
    <section class="box stack">
      {document.place.frame !== 'top' && <PlaceView place={document.place} />}
      {found.length === 0 && <p class="muted">{t('tools_no_match')}</p>}
      {document.routed ? (
        <>
          <ToolList title={t('tools_working_set')} tools={listed} document={document} />
          {!query && listed.length === 0 && <p class="muted">{t('tools_working_set_empty')}</p>}
          <ToolList title={t('tools_catalog')} tools={rest} document={document} />
        </>
      ) : (
        <ToolList title={t('tools_offered')} tools={found} document={document} />
      )}
    </section>
  );
}
