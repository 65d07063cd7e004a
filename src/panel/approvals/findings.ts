import type { Card } from '../../protocol/card';
import { valueAt } from '../../protocol/json';
import { type Signal, UNREADABLE } from '../../protocol/signals';

/** An amount that can be read speaks for itself, and a warning on every price would teach people to skip warnings. */
export function isWorthMarking({ type, path, kind }: Signal): boolean {
  return type.startsWith('input.') && (type !== 'input.amount' || kind === UNREADABLE) && path !== undefined;
}

/** The findings that head a card: those that no value of the input shows, and the grave ones in any case. */
export function headlineFindings({ signals, input, pinned }: Card): Signal[] {
  const headline = signals.filter((signal) => {
    if (signal.type === 'input.amount' || (signal.type === 'definition.changed' && pinned)) return false;
    if (signal.type === 'input.secret' || signal.type === 'input.carried_data') return true;
    return !isWorthMarking(signal) || valueAt(input, signal.path ?? '') === undefined;
  });
  return [...new Map(headline.map((signal) => [`${signal.type} ${signal.source}`, signal])).values()];
}
