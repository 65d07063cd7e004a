import { Checkbox, RadioGroup } from '../kit/fields';
import { t } from '../kit/text';

const CLASSES = ['READ', 'WRITE', 'CONSEQUENTIAL'] as const;
export type SettledClass = (typeof CLASSES)[number];

type Props = { chosen?: SettledClass; onChange: (chosen?: SettledClass) => void };

/** Lets an approval settle the class of a tool that the analyzer is unsure of, so that doubt costs one prompt. */
export function ClassOptions({ chosen, onChange }: Props) {
  return (
    <>
      <Checkbox
        label={t('approvals_class')}
        value={chosen !== undefined}
        onChange={(on) => onChange(on ? 'WRITE' : undefined)}
      />
      {chosen && (
        <div class="grant-form stack">
          <RadioGroup
            label={t('approvals_class_legend')}
            value={chosen}
            options={CLASSES.map((value) => ({ value, label: t(`approvals_class_${value}`) }))}
            onChange={onChange}
          />
        </div>
      )}
    </>
  );
}
