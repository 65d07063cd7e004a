import type { DocumentView, ToolDetail, ToolView } from '../../protocol/panel-state';
import { isOpaque } from '../../protocol/tool';
import { Button, TrustedButton } from '../kit/buttons';
import { DiffView } from '../kit/diff-view';
import { openNewRule } from '../kit/navigation';
import { Notice } from '../kit/notice';
import { readyValue } from '../kit/query';
import { Disclosure } from '../kit/section';
import { Segmented } from '../kit/segmented';
import { send } from '../kit/send';
import { SignalText } from '../kit/signal-text';
import { SiteText } from '../kit/site-text';
import { ErrorState } from '../kit/states';
import { t } from '../kit/text';
import { withHiddenSpelled } from '../kit/text-pieces';
import { RawJson } from '../kit/value-view';
import { useAnswer } from './use-answer';

const CLASSES = ['READ', 'WRITE', 'CONSEQUENTIAL'] as const;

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

function ToolClass({ tool: { name, risk, analyzedRisk }, origin }: { tool: ToolView; origin: string }) {
  const setClass = (chosen: (typeof CLASSES)[number] | null) =>
    send(
      { type: 'set_tool_class', origin, tool: name, risk: chosen === analyzedRisk ? null : chosen },
      t('tools_class_set'),
    );
  return (
    <div class="stack tight">
      <Segmented
        label={t('tools_class')}
        value={CLASSES.find((one) => one === risk)}
        options={CLASSES.map((value) => ({ value, label: t(`kit_risk_${value}`) }))}
        onChoose={setClass}
      />
      {risk !== analyzedRisk && (
        <TrustedButton kind="link" onPress={() => setClass(null)}>
          {t('tools_class_reset', t(`kit_risk_${analyzedRisk}`))}
        </TrustedButton>
      )}
    </div>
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
