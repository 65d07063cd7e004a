import { useEffect, useState } from 'preact/hooks';
import { watchLog } from '../../log/store/changes';
import { openReader } from '../../log/store/reader';
import { Button } from '../kit/buttons';
import { database } from '../kit/database';
import { Icon } from '../kit/icon';
import { requestedCall } from '../kit/navigation';
import { t } from '../kit/text';
import { ForwardingLink, ForwardingSection } from '../settings/forwarding-section';
import { newBrowsing } from './browsing';
import { LogBrowser } from './log-browser';
import { CallActions } from './manage/call-actions';
import { ExportProgress, startExport } from './manage/export-job';
import { LogOptions } from './manage/log-options';
import { RequestedCall } from './requested-call';
import { type Source, SourceContext } from './source';
import { changeText } from './story/ruleset-change';

let ownLog: Source | undefined;

/** It outlives the view, so that coming back finds the same filters, and reads only what is new. */
function ownSource(): Source {
  ownLog ??= {
    db: database(),
    reader: openReader(database(), { changeText }),
    browsing: newBrowsing(),
    live: { watch: watchLog, CallActions },
  };
  return ownLog;
}

export function ActivityView() {
  const [showsOptions, setShowsOptions] = useState(false);
  const [call, setCall] = useState<number>();
  useEffect(() => {
    if (requestedCall.value === undefined) return;
    setCall(requestedCall.value);
    requestedCall.value = undefined;
  }, [requestedCall.value]);

  return (
    <SourceContext.Provider value={ownSource()}>
      <div class="spread">
        <Button onPress={() => startExport('json', {})}>{t('activity_export_json')}</Button>
        <ForwardingLink />
        <Button kind="link" aria-expanded={showsOptions} onPress={() => setShowsOptions(!showsOptions)}>
          {t('activity_options')}
          <Icon name="down" />
        </Button>
      </div>
      <ExportProgress />
      {showsOptions && <LogOptions />}
      {call !== undefined && <RequestedCall key={call} seq={call} onClose={() => setCall(undefined)} />}
      <LogBrowser />
      <ForwardingSection />
    </SourceContext.Provider>
  );
}
