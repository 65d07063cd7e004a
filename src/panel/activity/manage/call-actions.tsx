import type { CallRow } from '../../../log/format/row';
import { isOpaque } from '../../../protocol/tool';
import { subjectOf } from '../../../review/logged-call';
import { Button } from '../../kit/buttons';
import { openNewRule, openView } from '../../kit/navigation';
import { Segmented } from '../../kit/segmented';
import { send } from '../../kit/send';
import { t } from '../../kit/text';
import { labelText } from '../label-text';

const LABELS = ['fine', 'should_not_have_run'] as const;

export function CallActions({ row: { seq, decision, label, status } }: { row: CallRow }) {
  const { origin } = decision;
  const { tool } = subjectOf(decision);
  const verdict = label === 'should_not_have_run' || status === 'REJECTED' ? 'deny' : undefined;
  return (
    <div class="stack tight log-actions">
      {status === 'PENDING' ? (
        <Button onPress={() => openView('approvals')}>{t('activity_to_approvals')}</Button>
      ) : (
        <Segmented
          label={t('activity_label')}
          value={label}
          options={LABELS.map((value) => ({ value, label: labelText(value, status) }))}
          onChoose={(chosen) => send({ type: 'label_call', call: seq, label: chosen })}
        />
      )}
      {!isOpaque(origin) && (
        <Button kind="link" onPress={() => openNewRule({ origin, tool, verdict })}>
          {t('activity_make_rule')}
        </Button>
      )}
    </div>
  );
}
