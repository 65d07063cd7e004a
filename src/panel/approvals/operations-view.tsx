import type { Card } from '../../protocol/card';
import { type Default, UNNAMED } from '../../protocol/operation';
import { RiskBadge } from '../kit/badges';
import { usePaged } from '../kit/paged';
import { SiteText, ToolName } from '../kit/site-text';
import { t } from '../kit/text';
import { Value } from '../kit/value-view';
import { argumentName } from '../settings/grant-terms';
import { Part } from './part';
import { soleOperation } from './subject';

const FIRST_OPERATIONS = 8;

const byName = (defaults: Default[]) =>
  Object.fromEntries(defaults.map(({ path, value }) => [argumentName(path), value]));

/** The operations of a batch, the gravest first. A single one heads its card instead. */
export function OperationsView({ card }: { card: Card }) {
  const [shown, more] = usePaged(card.operations, FIRST_OPERATIONS);
  if (shown.length === 0 || soleOperation(card)) return null;
  return (
    <Part title={t('approvals_operations')}>
      <ul class="list">
        {shown.map(({ name, description, risk, times, defaults }, index) => (
          <li key={index} class="stack tight">
            <div class="spread">
              <span>
                {name === UNNAMED ? t('approvals_unnamed') : <ToolName name={name} />}{' '}
                {times > 1 && t('approvals_times', times)}
              </span>
              <RiskBadge risk={risk} />
            </div>
            {description && (
              <div class="small">
                <SiteText text={description} block limit={120} />
              </div>
            )}
            {defaults.length > 0 && (
              <div>
                <p class="muted small">{t('approvals_defaults')}</p>
                <Value value={byName(defaults)} />
              </div>
            )}
          </li>
        ))}
      </ul>
      {more}
    </Part>
  );
}

export function DefaultsView({ defaults }: { defaults: Default[] }) {
  if (defaults.length === 0) return null;
  return (
    <Part title={t('approvals_defaults')} source={t('approvals_source_defaults')}>
      <Value value={byName(defaults)} />
    </Part>
  );
}
