import { useState } from 'preact/hooks';
import { Button } from '../../kit/buttons';
import { RadioGroup } from '../../kit/fields';
import { t } from '../../kit/text';
import { SiteField } from '../name-fields';
import { ANY_TIME, boundsOf, PeriodFields, periodError } from '../period';
import { type Format, startExport } from './export-job';

const FORMATS = ['json', 'csv'] as const;

export function ExportPart() {
  const [site, setSite] = useState<string>();
  const [period, setPeriod] = useState(ANY_TIME);
  const [format, setFormat] = useState<Format>('json');
  return (
    <>
      <div class="log-fields">
        <SiteField value={site} onChange={setSite} />
        <PeriodFields value={period} onChange={setPeriod} />
      </div>
      <RadioGroup
        label={t('activity_format')}
        value={format}
        onChange={setFormat}
        options={FORMATS.map((value) => ({ value, label: value.toUpperCase(), hint: t(`activity_format_${value}`) }))}
      />
      <Button
        kind="primary"
        disabled={!!periodError(period)}
        onPress={() => startExport(format, { site, ...boundsOf(period, Date.now()) })}
      >
        {t('activity_download')}
      </Button>
    </>
  );
}
