import { useState } from 'preact/hooks';
import { withClass } from '../../policy/edits';
import { liftsDenial } from '../../policy/loosens';
import type { ToolView } from '../../protocol/panel-state';
import type { Risk } from '../../protocol/tool';
import { readInForce } from '../../store/rulesets';
import { TrustedButton } from '../kit/buttons';
import { database } from '../kit/database';
import { Segmented } from '../kit/segmented';
import { send } from '../kit/send';
import { t } from '../kit/text';
import { ConfirmChange } from '../rules/preview/confirm-change';

const CLASSES = ['READ', 'WRITE', 'CONSEQUENTIAL'] as const;

/** Sets a tool's class at one press, unless that would take it out of a rule that denies. */
export function ToolClass({ tool: { name, risk, analyzedRisk }, origin }: { tool: ToolView; origin: string }) {
  const [unconfirmed, setUnconfirmed] = useState<Risk>();
  const ownRisk = (chosen: Risk) => (chosen === analyzedRisk ? null : chosen);

  async function save(chosen: Risk): Promise<void> {
    const command = { type: 'set_tool_class', origin, tool: name, analyzed: analyzedRisk } as const;
    await send({ ...command, risk: ownRisk(chosen) }, t('tools_class_set'));
    setUnconfirmed(undefined);
  }

  async function choose(chosen: Risk): Promise<void> {
    const present = (await readInForce(database()))?.own.ruleset;
    if (present && liftsDenial(present, risk, chosen)) setUnconfirmed(chosen);
    else await save(chosen);
  }

  return (
    <div class="stack tight">
      <Segmented
        label={t('tools_class')}
        value={CLASSES.find((one) => one === risk)}
        options={CLASSES.map((value) => ({ value, label: t(`kit_risk_${value}`) }))}
        onChoose={choose}
      />
      {risk !== analyzedRisk && (
        <TrustedButton kind="link" onPress={() => choose(analyzedRisk)}>
          {t('tools_class_reset', t(`kit_risk_${analyzedRisk}`))}
        </TrustedButton>
      )}
      {unconfirmed && (
        <>
          <p>{t('tools_class_lifts', t(`kit_risk_${risk}`))}</p>
          <ConfirmChange
            change={(present) => withClass(present, origin, name, ownRisk(unconfirmed), analyzedRisk)}
            cause="class"
            label={t('tools_class_confirm', t(`kit_risk_${unconfirmed}`))}
            onConfirm={() => save(unconfirmed)}
            onCancel={() => setUnconfirmed(undefined)}
          />
        </>
      )}
    </div>
  );
}
