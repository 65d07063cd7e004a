// What a call will change, labelled by how Hatchway knows.
import type { Card } from '../../protocol/card';
import { childPath } from '../../protocol/json';
import type { FormField } from '../../protocol/preview';
import type { Signal } from '../../protocol/signals';
import { BeforeAndAfter, ChangeList } from '../kit/change-list';
import { usePaged } from '../kit/paged';
import { SiteText } from '../kit/site-text';
import { t } from '../kit/text';
import { Value } from '../kit/value-view';
import { isWorthMarking } from './findings';
import { InputView } from './input-view';
import { Part } from './part';

const FIRST_FIELDS = 40;

export function PreviewView({ card }: { card: Card }) {
  const { preview, signals } = card;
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
        <InputView card={card} title={t('approvals_form')}>
          <FormFields fields={preview.fields} signals={signals.filter(isWorthMarking)} />
          <p class="muted small">{t('approvals_source_form')}</p>
        </InputView>
      );
    case 'none':
      return (
        <Part title={title} source={t(`approvals_unchecked_${preview.cause ?? 'no_source'}`)}>
          <p>{t('approvals_unchecked')}</p>
        </Part>
      );
  }
}

function FormFields({ fields, signals }: { fields: FormField[]; signals: Signal[] }) {
  const ordered = fields.toSorted((a, b) => Number(b.setByAgent) - Number(a.setByAgent));
  const [shown, more] = usePaged(ordered, FIRST_FIELDS, ({ type }) => type === 'submit');
  const signalsAt = (name: string) =>
    signals
      .filter(({ path }) => `${path}/`.startsWith(`${childPath('', name)}/`))
      .map((signal) => ({ ...signal, path: '', span: undefined }));
  return (
    <div>
      <dl class="entries">
        {shown.map(({ name, label, type, before, after, setByAgent }, index) => (
          <div key={index}>
            <dt>
              <SiteText text={label || name} limit={80} />
            </dt>
            <dd>
              {before === after || before === '' ? (
                <Value value={after} signals={signalsAt(name)} />
              ) : (
                <BeforeAndAfter before={before} after={after} signals={signalsAt(name)} />
              )}
              {!setByAgent && (
                <span class="own-word small">
                  {t(`approvals_${type === 'hidden' || type === 'submit' ? type : 'unset'}_field`)}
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
