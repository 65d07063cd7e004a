import { useId } from 'preact/hooks';
import type { Change, ReplayResult, Shift } from '../../review/replay';
import { Badge } from '../kit/badges';
import { Button } from '../kit/buttons';
import { formatNumber, formatTime } from '../kit/format';
import { openCall } from '../kit/navigation';
import { Origin } from '../kit/origin';
import { usePaged } from '../kit/paged';
import { Disclosure } from '../kit/section';
import { ToolName } from '../kit/site-text';
import { t } from '../kit/text';

const FIRST_CHANGES = 5;

function shiftText({ from, to }: Shift): string {
  return t('learning_shift', t(`learning_was_${from}`), t(`learning_would_${to}`));
}

export function ChangeRow({ change, text = shiftText(change) }: { change: Change; text?: string }) {
  const id = useId();
  return (
    <li class="stack tight">
      <p id={id}>
        <ToolName name={change.tool} /> <Origin origin={change.origin} brief />
      </p>
      <p class="small">
        {text} {change.label && <Badge tone="neutral">{t(`learning_label_${change.label}`)}</Badge>}
      </p>
      <Button kind="link" aria-describedby={id} onPress={() => openCall(change.seq)}>
        {t('learning_open_call', formatTime(change.time))}
      </Button>
    </li>
  );
}

export function Changes({ result: { shifts, changes, changed } }: { result: ReplayResult }) {
  const [shown, more] = usePaged(changes, FIRST_CHANGES);
  return (
    <Disclosure summary={t('learning_changes')}>
      <ul class="list compact small">
        {shifts.map((shift) => (
          <li class="spread" key={`${shift.from} ${shift.to}`}>
            <span class="grow">{shiftText(shift)}</span>
            <strong>{formatNumber(shift.count)}</strong>
          </li>
        ))}
      </ul>
      {changed > changes.length && <p class="muted small">{t('learning_newest', changes.length)}</p>}
      <ul class="list">
        {shown.map((change) => (
          <ChangeRow key={change.seq} change={change} />
        ))}
      </ul>
      {more}
    </Disclosure>
  );
}
