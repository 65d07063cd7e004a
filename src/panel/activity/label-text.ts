import { type CallRow, hasStarted, type RowStatus } from '../../log/format/row';
import { t } from '../kit/text';

/** A label in words that fit whether the call ran. */
export function labelText(label: NonNullable<CallRow['label']>, status: RowStatus | undefined): string {
  return t(hasStarted(status) ? `activity_label_${label}` : `activity_label_unrun_${label}`);
}
