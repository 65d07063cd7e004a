import { useState } from 'preact/hooks';
import { type Keeping, keepsLess } from '../../../log/format/keeping';
import { KEEP_LEVELS } from '../../../log/format/kept';
import { keepingInForce, mayKeep } from '../../../log/format/locks';
import { readKeeping } from '../../../log/store/keeping';
import { canonical } from '../../../protocol/canonical';
import { NO_TEAM } from '../../../protocol/team';
import { TrustedButton } from '../../kit/buttons';
import { SelectField } from '../../kit/fields';
import { formatBytes, formatMinutes } from '../../kit/format';
import { Notice } from '../../kit/notice';
import { send } from '../../kit/send';
import { panelState } from '../../kit/state';
import { ErrorState } from '../../kit/states';
import { plural, t } from '../../kit/text';
import { useRead } from '../source';

const DAYS = [1, 7, 30, 90, 365, Infinity];
const MEGABYTES = [16, 64, 256, 1024, 4096];

export function KeepingForm() {
  const query = useRead(({ db }) => readKeeping(db), []);
  const [edits, setEdits] = useState<Partial<Keeping>>({});
  if (query.phase === 'loading') return null;
  if (query.phase === 'failed') return <ErrorState message={query.message} />;
  const locks = panelState.value?.locks ?? NO_TEAM;
  const current = keepingInForce(query.value, locks);
  const keeping = keepingInForce({ ...current, ...edits }, locks);
  const isOffered = (part: Partial<Keeping>) => mayKeep({ ...current, ...part }, current, locks);
  const edit = (part: Partial<Keeping>) => setEdits({ ...edits, ...part });
  const removes = keepsLess({ ...keeping, inputs: current.inputs, results: current.results }, current);
  return (
    <>
      <p>{t('activity_keeping_hint')}</p>
      {locks.isLogLocked && <Notice tone="info">{t('activity_keeping_locked')}</Notice>}
      {locks.leastDays && <Notice tone="info">{plural('activity_keeping_least', locks.leastDays)}</Notice>}
      <div class="log-fields">
        {(['inputs', 'results'] as const).map((what) => (
          <SelectField
            key={what}
            label={t(`activity_keeping_${what}`)}
            value={keeping[what]}
            options={KEEP_LEVELS.toReversed()
              .filter((level) => isOffered({ [what]: level }))
              .map((value) => ({ value, label: t(`activity_level_${value}`) }))}
            onChange={(level) => edit({ [what]: level })}
          />
        ))}
        <AmountField
          label={t('activity_keeping_days')}
          value={keeping.days ?? Infinity}
          amounts={DAYS.filter((days) => isOffered({ days }))}
          describe={(days) => (days === Infinity ? t('activity_for_ever') : formatMinutes(days * 1440))}
          onChange={(days) => edit({ days: days === Infinity ? null : days })}
        />
        <AmountField
          label={t('activity_keeping_size')}
          value={keeping.siteMegabytes}
          amounts={MEGABYTES.filter((siteMegabytes) => isOffered({ siteMegabytes }))}
          describe={(megabytes) => formatBytes(megabytes * 2 ** 20)}
          onChange={(siteMegabytes) => edit({ siteMegabytes })}
        />
      </div>
      {keeping.inputs !== 'whole' && <Notice tone="info">{t('activity_keeping_no_replay')}</Notice>}
      {removes && <Notice tone="warn">{t('activity_keeping_removes')}</Notice>}
      <TrustedButton
        kind="primary"
        disabled={canonical(keeping) === canonical(current)}
        onPress={() => send({ type: 'set_keeping', keeping }, t('activity_keeping_saved'))}
      >
        {t('activity_save')}
      </TrustedButton>
    </>
  );
}

type AmountProps = {
  label: string;
  value: number;
  amounts: number[];
  describe: (amount: number) => string;
  onChange: (amount: number) => void;
};

function AmountField({ label, value, amounts, describe, onChange }: AmountProps) {
  const options = [...new Set([...amounts, value])]
    .sort((a, b) => a - b)
    .map((amount) => ({ value: String(amount), label: describe(amount) }));
  return (
    <SelectField label={label} value={String(value)} options={options} onChange={(text) => onChange(Number(text))} />
  );
}
