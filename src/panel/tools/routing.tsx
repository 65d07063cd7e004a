import { useState } from 'preact/hooks';
import { LIMITS } from '../../protocol/limits';
import { type DocumentView, ROUTING_SWITCHES } from '../../protocol/panel-state';
import { RiskBadge } from '../kit/badges';
import { TextField } from '../kit/fields';
import { formatBytes } from '../kit/format';
import { Origin } from '../kit/origin';
import { Disclosure } from '../kit/section';
import { Segmented } from '../kit/segmented';
import { send } from '../kit/send';
import { ToolName } from '../kit/site-text';
import { ErrorState } from '../kit/states';
import { t } from '../kit/text';
import { useAnswer } from './use-answer';

const LONGEST_TASK = 2000;

/** `named`: the tab has other documents with tools, so this says which one it is about. */
export function Routing({ document, named }: { document: DocumentView; named: boolean }) {
  const { routed, routing, place, bytes } = document;
  const [task, setTask] = useState('');
  const summary = (
    <>
      {t(routed ? 'tools_routing_on' : 'tools_routing_off')} {named && <Origin origin={place.origin} brief />}
    </>
  );
  return (
    <Disclosure summary={summary} open={routed && !named}>
      <div class="bytes">
        <Bytes label={t('tools_bytes_flat')} value={bytes.flat} max={Math.max(bytes.flat, bytes.listed)} />
        <Bytes label={t('tools_bytes_listed')} value={bytes.listed} max={Math.max(bytes.flat, bytes.listed)} />
      </div>
      <div class="stack tight">
        <Segmented
          label={t('tools_routing')}
          value={routing}
          options={ROUTING_SWITCHES.map((value) => ({ value, label: t(`tools_routing_${value}`) }))}
          onChoose={(chosen) => send({ type: 'set_routing', origin: place.topOrigin, routing: chosen })}
        />
        <p class="muted small">{t('tools_routing_hint', LIMITS.flatTools, LIMITS.workingSet)}</p>
      </div>
      <TextField label={t('tools_try')} placeholder={t('tools_try_example')} value={task} onChange={setTask} />
      <div aria-live="polite">{task.trim() && <Matches document={document} query={task.slice(0, LONGEST_TASK)} />}</div>
    </Disclosure>
  );
}

function Bytes({ label, value, max }: { label: string; value: number; max: number }) {
  return (
    <>
      <span class="muted">{label}</span>
      <meter value={value} max={max} aria-hidden="true" />
      <strong>{formatBytes(value)}</strong>
    </>
  );
}

function Matches({ document, query }: { document: DocumentView; query: string }) {
  const answer = useAnswer({ type: 'try_task', documentId: document.id, query }, document.tools.length);
  if (answer.phase === 'loading') return <p class="muted">{t('kit_loading')}</p>;
  if (answer.phase === 'failed') return <ErrorState message={answer.message} />;
  if (answer.value.matches.length === 0) return <p class="muted">{t('tools_no_match')}</p>;
  return (
    <ol class="list compact" aria-label={t('tools_try_result')}>
      {answer.value.matches.map(({ name, risk }) => (
        <li key={name} class="tool-summary">
          <span class="grow">
            <ToolName name={name} />
          </span>
          <RiskBadge risk={risk} />
        </li>
      ))}
    </ol>
  );
}
