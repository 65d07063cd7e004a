import { ToolName } from '../../kit/site-text';
import { rich, t } from '../../kit/text';
import type { TextKey } from '../../kit/text-keys';

const STALE = [
  ...['document_gone', 'url_changed', 'tool_gone', 'definition_changed', 'other_call_ran', 'form_changed'],
  ...['staged_values_changed', 'recheck_failed', 'unavailable', 'policy_denies', 'earlier_step_stopped', 'no_verdict'],
] as const;
const UNKNOWN = ['page_left', 'commit_threw', 'no_answer'] as const;
const OTHERS = [
  'tool_threw',
  'site_reported_failure',
  'site_wants_approval',
  'result_too_large',
  'bypass',
  'before_install',
  'late_api',
  'reserved_name',
  'unwrapped_api',
  'unknown_api',
  'browser_closed',
  'worker_stopped',
  'log_failed',
  'site_unavailable',
  'input_too_large',
  'input_too_deep',
  'too_many_calls',
  'too_many_pending',
  'no_such_tool',
  'tool_withdrawn',
  'tool_retired',
  'bad_input',
  'bad_invocation',
] as const;

const CLAUSES = new Map<string, TextKey>([
  ...STALE.map((code) => [code, `approvals_stale_${code}`] as const),
  ...UNKNOWN.map((code) => [code, `approvals_unknown_${code}`] as const),
  ...OTHERS.map((code) => [code, `activity_reason_${code}`] as const),
]);

/** A reason code in words. The set is open, so one that this version does not know is shown as it is. */
export function Reason({ code }: { code: string | undefined }) {
  if (code === undefined) return null;
  const clause = CLAUSES.get(code);
  return <p>{rich('activity_reason', clause ? t(clause) : <ToolName name={code} />)}</p>;
}
