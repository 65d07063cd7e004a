import type { Keeping } from '../../../audit/keeping';
import { plural, t } from '../../kit/text';

export function describeKeeping({ inputs, results, days, siteMegabytes }: Keeping): string {
  return [
    t('activity_keeps', t(`activity_keeps_${inputs}`), t(`activity_keeps_${results}`)),
    days === null ? t('activity_keeps_for_ever') : plural('activity_keeps_days', days),
    t('activity_keeps_megabytes', siteMegabytes),
  ].join(' ');
}
