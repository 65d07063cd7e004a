import type { Change } from '../../protocol/preview';
import type { Signal } from '../../protocol/signals';
import { usePaged } from './paged';
import { SiteText } from './site-text';
import { t } from './text';
import { Value } from './value-view';

const FIRST_CHANGES = 30;

/** Each field with its value before and after. */
export function ChangeList({ changes }: { changes: Change[] }) {
  const [shown, more] = usePaged(changes, FIRST_CHANGES);
  if (!changes.length) return <p class="own-word">{t('kit_no_changes')}</p>;
  return (
    <div>
      <dl class="changes">
        {shown.map((change, index) => (
          <div key={index}>
            <dt>
              {change.field ? (
                <SiteText text={change.field} limit={120} />
              ) : (
                <span class="visually-hidden">{t('kit_line')}</span>
              )}
            </dt>
            <dd>
              <BeforeAndAfter {...change} />
            </dd>
          </div>
        ))}
      </dl>
      {more}
    </div>
  );
}

export function BeforeAndAfter({ before, after, signals }: Pick<Change, 'before' | 'after'> & { signals?: Signal[] }) {
  return (
    <div class="change-values">
      <div class="change-before">
        <span class="visually-hidden">{t('kit_before')}</span>
        <Value value={before} />
      </div>
      <span class="muted" aria-hidden="true">
        →
      </span>
      <div class="change-after">
        <span class="visually-hidden">{t('kit_after')}</span>
        <Value value={after} signals={signals} />
      </div>
    </div>
  );
}
