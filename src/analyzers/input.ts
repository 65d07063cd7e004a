import type { Json } from '../protocol/json';
import type { Receipt, Signal } from '../protocol/signals';
import { findAmounts } from './amounts';
import { findCardNumbers } from './card-numbers';
import { findDecoded } from './decodings';
import { foreignUrlFinder } from './foreign-urls';
import { findIbans } from './ibans';
import { redactText } from './redact';
import { findSecrets } from './secrets';
import { SignalList } from './signal-list';
import { forEachText } from './texts';

const SHORTEST_FINDING = 9;

/** What a call would hand to the site at `origin`. */
export function inspectInput(input: Json, origin: string, digest: string): Receipt {
  const list = new SignalList();
  const findForeignUrls = foreignUrlFinder(origin);

  function findIn(text: string, key: string) {
    return [
      ...findCardNumbers(text, key).map((found) => ({ type: 'input.card_number' as const, ...found })),
      ...findIbans(text).map((found) => ({ type: 'input.iban' as const, ...found })),
      ...findForeignUrls(text).map((found) => ({ type: 'input.foreign_url' as const, confidence: 0.9, ...found })),
    ];
  }

  forEachText(input, (text, spot, role) => {
    const add = (signal: Signal) => list.add(signal, spot, role);
    if (text.length >= SHORTEST_FINDING) {
      for (const found of findSecrets(text)) add({ type: 'input.secret', ...found });
      for (const signal of findDecoded(text, (plain) => findIn(plain, spot.key))) add(signal);
    }
    if (role === 'key') return;
    for (const found of findAmounts(text, role, spot.key, spot.parent?.key ?? '')) {
      // An amount is the one value that a signal quotes, so it must not be a card number in the wrong field.
      const isCard = findCardNumbers(String(found.amount)).length > 0;
      add({ type: 'input.amount', ...found, amount: isCard ? Number(found.amount.toPrecision(2)) : found.amount });
    }
  });

  return {
    analyzer: 'input',
    version: 1,
    digest,
    covers: ['input.secret', 'input.card_number', 'input.iban', 'input.foreign_url', 'input.amount'],
    // A host name can spell a secret, too.
    signals: list
      .signals()
      .map((signal) => (signal.source ? { ...signal, source: redactText(signal.source) } : signal)),
  };
}
