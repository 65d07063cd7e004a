import { Badge } from '../kit/badges';
import { Icon } from '../kit/icon';
import { t } from '../kit/text';

/** Marks what only an admin can change. */
export function LockedBadge() {
  return (
    <Badge tone="info">
      <Icon name="key" />
      {t('rules_locked')}
    </Badge>
  );
}
