// What a call will change, labelled by how Hatchway knows.
import { useMemo, useState } from 'preact/hooks';
import type { BasisRead, FormField, Preview } from '../../protocol/preview';
import { Button } from '../kit/buttons';
import { BeforeAndAfter, ChangeList } from '../kit/change-list';
import { formatTime } from '../kit/format';
import { usePaged } from '../kit/paged';
import { Disclosure } from '../kit/section';
import { SiteText, ToolName } from '../kit/site-text';
import { rich, t } from '../kit/text';
import { Value } from '../kit/value-view';
import { Part } from './part';
import { narrowedTo, unwrapped } from './result-parts';

const FIRST_FIELDS = 40;

export function PreviewView({ preview }: { preview: Preview }) {
  const title = t('approvals_changes');
  switch (preview.source) {
    case 'loading':
      return (
        <Part title={title}>
          <p class="muted">{t('approvals_preview_loading')}</p>
        </Part>
      );
    case 'stage':
      return (
        <Part title={title} source={t('approvals_source_stage')}>
          <ChangeList changes={preview.changes} />
        </Part>
      );
    case 'form':
      return (
        <Part title={t('approvals_form')} source={t('approvals_source_form')}>
          <FormFields fields={preview.fields} />
        </Part>
      );
    case 'reads': {
      const rechecked = preview.reads.some((read) => read.repeatable);
      const unchecked = preview.reads.some((read) => read.shared.length)
        ? 'approvals_source_old_reads'
        : 'approvals_source_last_read';
      return (
        <Part title={t('approvals_basis')} source={t(rechecked ? 'approvals_source_reads' : unchecked)}>
          {preview.reads.map((read, index) => (
            <Read key={`${read.tool} ${read.at}`} read={read} open={index === 0} />
          ))}
        </Part>
      );
    }
    case 'none':
      return (
        <Part title={title} source={t(`approvals_unchecked_${preview.cause ?? 'no_source'}`)}>
          <p>{t('approvals_unchecked')}</p>
        </Part>
      );
  }
}

function FormFields({ fields }: { fields: FormField[] }) {
  const ordered = fields.toSorted((a, b) => Number(b.setByAgent) - Number(a.setByAgent));
  const [shown, more] = usePaged(ordered, FIRST_FIELDS);
  return (
    <div>
      <dl class="entries">
        {shown.map(({ name, label, type, before, after, setByAgent }, index) => (
          <div key={index}>
            <dt>
              <SiteText text={label || name} limit={80} />
            </dt>
            <dd>
              {before === after ? <Value value={after} /> : <BeforeAndAfter before={before} after={after} />}
              {!setByAgent && (
                <span class="own-word small">
                  {t(type === 'hidden' ? 'approvals_hidden_field' : 'approvals_unset_field')}
                </span>
              )}
            </dd>
          </div>
        ))}
      </dl>
      {more}
    </div>
  );
}

function Read({ read, open }: { read: BasisRead; open: boolean }) {
  const [whole, setWhole] = useState(false);
  const result = useMemo(() => unwrapped(read.result), [read]);
  const part = useMemo(() => narrowedTo(result, read.shared), [read]);
  return (
    <Disclosure open={open} summary={rich('approvals_read', <ToolName name={read.tool} />, formatTime(read.at))}>
      <div class="basis">
        <Value value={whole ? result : part} brief />
      </div>
      {part !== result && (
        <Button kind="link" onPress={() => setWhole(!whole)}>
          {t(whole ? 'approvals_read_part' : 'approvals_read_whole')}
        </Button>
      )}
    </Disclosure>
  );
}
