import type { DocumentView, ToolDetail, ToolView } from '../../protocol/panel-state';
import { isOpaque } from '../../protocol/tool';
import { Button } from '../kit/buttons';
import { DiffView } from '../kit/diff-view';
import { openNewRule } from '../kit/navigation';
import { Notice } from '../kit/notice';
import { readyValue } from '../kit/query';
import { Disclosure } from '../kit/section';

import { SignalText } from '../kit/signal-text';
import { SiteText } from '../kit/site-text';
import { ErrorState } from '../kit/states';
import { t } from '../kit/text';
import { withHiddenSpelled } from '../kit/text-pieces';
import { RawJson } from '../kit/value-view';
import { ToolClass } from './tool-class';
import { useAnswer } from './use-answer';

export function ToolDetails({ tool, document }: { tool: ToolView; document: DocumentView }) {
  const { origin } = document.place;
  const answer = useAnswer({ type: 'describe_tool', documentId: document.id, name: tool.name }, JSON.stringify(tool));
  const detail = readyValue(answer);
  const description = detail?.definition.description ?? tool.description;
  const findings = new Map(
    tool.signals.filter(({ type }) => type !== 'definition.changed').map((one) => [one.type, one]),
  );
  return (
    <>
      <SiteText text={[tool.title, description].filter(Boolean).join(': ')} block />
      {[...findings.values()].map((signal) => (
        <Notice tone="danger" key={signal.type}>
          <p>
            <SignalText signal={signal} />
          </p>
        </Notice>
      ))}
      {tool.listing === 'denied' && <p>{t('tools_denied_hint')}</p>}
      <p>{withHiddenSpelled(tool.riskReason)}</p>
      {!isOpaque(origin) && <ToolClass tool={tool} origin={origin} />}
      {answer.phase === 'failed' && <ErrorState message={answer.message} />}
      {detail && <Definition detail={detail} />}
      {!isOpaque(origin) && (
        <Button kind="link" onPress={() => openNewRule({ origin, tool: tool.name })}>
          {t('tools_make_rule')}
        </Button>
      )}
    </>
  );
}

function Definition({ detail: { definition, previous, material } }: { detail: ToolDetail }) {
  return (
    <div class="stack tight">
      {previous && (
        <>
          <Notice tone={material.length > 0 ? 'warn' : 'neutral'}>
            {material.length > 0
              ? t('tools_material_hint', withHiddenSpelled(material.join(', ').replaceAll('_', ' ')))
              : t('tools_reworded_hint')}
          </Notice>
          <DiffView before={previous} after={definition} />
        </>
      )}
      <Disclosure summary={t('tools_definition')}>
        <RawJson value={definition} />
      </Disclosure>
    </div>
  );
}
