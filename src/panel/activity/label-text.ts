import type { CallRow, RowStatus } from '../../audit/row';
import { t } from '../kit/text';

const STARTED = new Set<RowStatus>([
  'RUNNING',
  'EXECUTED',
  'APPROVED_EXECUTED',
  'RESULT_WITHHELD',
  'FAILED',
  'OUTCOME_UNKNOWN',
]);

/** A label in words that fit whether the call ran. */
export function labelText(label: NonNullable<CallRow['label']>, status: RowStatus): string {
  return t(STARTED.has(status) ? `activity_label_${label}` : `activity_label_unrun_${label}`);
}
