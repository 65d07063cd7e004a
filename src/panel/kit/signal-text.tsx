import { type Signal, UNREADABLE } from '../../protocol/signals';
import { Origin } from './origin';
import { rich, t } from './text';

/** An analyzer's finding as a sentence. */
export function SignalText({ signal: { type, source, kind } }: { signal: Signal }) {
  if (type === 'input.amount' && kind === UNREADABLE) return <>{t('kit_signal_unreadable_amount')}</>;
  const other = source ? <Origin origin={source} brief /> : t('kit_another_site');
  return (
    <>
      {rich(SENTENCES[type], other)}
      {kind && !SAID_IN_FULL.has(type) && ` (${kind.replaceAll('_', ' ')})`}
    </>
  );
}

/** Their kind adds nothing to their sentence. */
const SAID_IN_FULL = new Set<Signal['type']>(['input.amount', 'input.card_number', 'input.iban']);

const SENTENCES = {
  'input.secret': 'kit_signal_secret',
  'input.card_number': 'kit_signal_card_number',
  'input.iban': 'kit_signal_iban',
  'input.foreign_url': 'kit_signal_foreign_url',
  'input.amount': 'kit_signal_amount',
  'input.schema_violation': 'kit_signal_schema_violation',
  'input.carried_data': 'kit_signal_carried_data',
  'definition.hidden_characters': 'kit_signal_definition_hidden',
  'definition.instructs_agent': 'kit_signal_definition_instructs',
  'definition.secret': 'kit_signal_definition_secret',
  'definition.changed': 'kit_signal_definition_changed',
  'result.hidden_characters': 'kit_signal_result_hidden',
  'result.instructs_agent': 'kit_signal_result_instructs',
  'result.secret': 'kit_signal_result_secret',
  'tab.flagged_result': 'kit_signal_flagged_result',
} as const;
