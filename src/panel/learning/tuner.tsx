import { useState } from 'preact/hooks';
import { percent } from '../../review/figures';
import type { Setting, Tuning } from '../../review/thresholds';
import { TrustedButton } from '../kit/buttons';
import { RadioGroup } from '../kit/fields';
import { formatNumber } from '../kit/format';
import { t } from '../kit/text';
import { scoreText } from './wording';

export function Tuner({ tuning, onUse }: { tuning: Tuning; onUse: (setting: Setting) => unknown }) {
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
