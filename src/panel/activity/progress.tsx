import { Button } from '../kit/buttons';
import { t } from '../kit/text';

/** `share` is from 0 to 1. */
export function Progress({ label, share, onCancel }: { label: string; share: number; onCancel: () => void }) {
  return (
    <div class="box stack tight log-progress">
      <div class="row">
        <strong class="grow" role="status">
          {label}
        </strong>
        <span class="muted">{share.toLocaleString(undefined, { style: 'percent' })}</span>
        <Button kind="link" onPress={onCancel}>
          {t('activity_cancel')}
        </Button>
      </div>
      <progress aria-label={label} value={share} />
    </div>
  );
}
