import type { Card } from '../../protocol/card';
import { type ShownOperation, UNNAMED } from '../../protocol/operation';

type Named = Pick<Card, 'operations' | 'dispatches'>;

/**
 * The operation that a card is about, where its tool runs exactly one and does nothing else. Any other tool keeps the
 * heading, or it could hide behind the name of a harmless operation.
 */
export function soleOperation({ operations: [first, ...others], dispatches }: Named): ShownOperation | undefined {
  return dispatches && others.length === 0 && first?.times === 1 && first.name !== UNNAMED ? first : undefined;
}

/** The name under which a card is announced and listed. */
export function subjectName(card: Named & Pick<Card, 'definition'>): string {
  return soleOperation(card)?.name ?? card.definition.name;
}
