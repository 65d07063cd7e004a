import type { Json } from '../protocol/json';
import type { Scan, Signal } from '../protocol/signals';
import { inspectAmounts } from './amounts';
import { findCardNumbers } from './card-numbers';
import { findDecoded } from './decodings';
import { foreignUrlFinder } from './foreign-urls';
import { findIbans } from './ibans';
import { redactText } from './redact';
import { findSecrets } from './secrets';
import { SignalList } from './signal-list';
import { forEachText } from './texts';

const SHORTEST_FINDING = 9;

/**
 * What a call would hand to the site at `origin`. Amounts are read in the `completed` input, where that is known. The
 * rest is sought only in what the agent gave: a token in a form's hidden field is the site's own.
 */
export function inspectInput(
  input: Json,
  origin: string,
  digest: string,
  completed: { input: Json | undefined } = { input },
): Scan {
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
    if (text.length < SHORTEST_FINDING) return;
    for (const found of findSecrets(text)) add({ type: 'input.secret', ...found });
    for (const signal of findDecoded(text, (plain) => findIn(plain, spot.key))) add(signal);
  });

  // A host name can spell a secret, too.
  const found = list
    .signals()
    .map((signal) => (signal.source ? { ...signal, source: redactText(signal.source) } : signal));
  const amounts = inspectAmounts(completed.input, digest);
  return {
    analyzer: 'input',
    version: 2,
    digest,
    covers: ['input.secret', 'input.card_number', 'input.iban', 'input.foreign_url', ...amounts.covers],
    signals: [...found, ...amounts.signals],
  };
}
