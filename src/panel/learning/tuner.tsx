import { useMemo, useState } from 'preact/hooks';
import type { Policy } from '../../policy/policy';
import type { Rule } from '../../policy/rule';
import { canonical } from '../../protocol/canonical';
import { percent } from '../../review/figures';
import type { LabelledCall } from '../../review/labels';
import { type Setting, type Tuning, tunings } from '../../review/thresholds';
import { TrustedButton } from '../kit/buttons';
import { RadioGroup } from '../kit/fields';
import { formatNumber } from '../kit/format';
import { t } from '../kit/text';
import { scoreText } from './wording';

function Tuner({ tuning, onUse }: { tuning: Tuning; onUse: (setting: Setting) => unknown }) {
  const { key, value: present, best, settings } = tuning;
  const [picked, setPicked] = useState<string>();
  const chosen = settings.find(({ value }) => String(value) === picked && value !== present);
  const options = settings.map(({ value, figures }) => {
    const shown = key.kind === 'confidence' ? t('learning_percent', percent(value)) : formatNumber(value);
    const remark = value === present ? 'learning_tune_present' : value === best && 'learning_tune_best';
    return { value: String(value), label: remark ? t(remark, shown) : shown, hint: scoreText(figures) };
  });
  return (
    <div class="stack tight">
      <RadioGroup
        label={t(`learning_tune_${key.kind}`)}
        value={String(chosen?.value ?? present)}
        options={options}
        onChange={setPicked}
      />
      <TrustedButton disabled={!chosen} onPress={() => chosen && onUse(chosen)}>
        {t('learning_tune_use')}
      </TrustedButton>
    </div>
  );
}

type Props = {
  policy: Policy;
  rule: Rule;
  calls: LabelledCall[];
  onUse: (tuning: Tuning, setting: Setting) => unknown;
};

export function Tuners({ policy, rule, calls, onUse }: Props) {
  const found = useMemo(() => tunings(policy, rule, calls), [policy, rule, calls]);
  if (found.length === 0) return <p class="muted">{t('learning_tune_none')}</p>;
  return (
    <>
      {found.map((tuning) => (
        <Tuner key={canonical(tuning.key)} tuning={tuning} onUse={(setting) => onUse(tuning, setting)} />
      ))}
    </>
  );
}
