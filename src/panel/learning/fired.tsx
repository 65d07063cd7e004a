import { formatTime } from '../kit/format';
import { plural, t } from '../kit/text';
import { firings } from './surveyed';

/** How often a rule has matched in the log, on trial or in force. */
export function Fired({ id, isManaged }: { id: string; isManaged?: boolean }) {
  if (!firings.value) return null;
  const firing = firings.value[isManaged ? 'managed' : 'own'].get(id);
  return (
    <p class="muted small">
      {firing ? plural('learning_fired', firing.count, formatTime(firing.last)) : t('learning_never_fired')}
    </p>
  );
}
