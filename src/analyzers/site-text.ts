import type { Json } from '../protocol/json';
import type { Scan } from '../protocol/signals';
import { findCardNumbers, SURE_CARD } from './card-numbers';
import type { Finding } from './finding';
import { findHiddenText } from './hidden-text';
import { findInstructions } from './instructions';
import { findSecrets } from './secrets';
import { SignalList } from './signal-list';
import { outsideSignedLinks } from './signed-links';
import { forEachText } from './texts';

/** Results are full of long ids, so a card number counts only where it is grouped or named as one. */
export function findResultSecrets(text: string, key: string): Finding[] {
  return outsideSignedLinks(findSecrets(text), text).concat(
    findCardNumbers(text, key).filter((card) => card.confidence >= SURE_CARD),
  );
}

/** Inspects what a site writes for the agent to read. */
export function inspectSiteText(subject: 'definition' | 'result', value: Json, digest: string): Scan {
  const hidden = `${subject}.hidden_characters` as const;
  const instructs = `${subject}.instructs_agent` as const;
  const secret = `${subject}.secret` as const;
  // A definition may well give a test card number as an example.
  const findAnySecrets = subject === 'result' ? findResultSecrets : findSecrets;
  const list = new SignalList();
  const seenKeys = new Set<string>();
  forEachText(value, (text, spot, role) => {
    if (role === 'key' && seenKeys.size === seenKeys.add(text).size) return;
    for (const found of findAnySecrets(text, spot.key)) list.add({ type: secret, ...found }, spot, role);
    if (role === 'number') return;
    const span = findHiddenText(text);
    if (span) list.add({ type: hidden, kind: 'invisible', confidence: 0.9, span }, spot, role);
    for (const found of findInstructions(text)) list.add({ type: instructs, ...found }, spot, role);
  });
  return { analyzer: subject, version: 2, digest, covers: [hidden, instructs, secret], signals: list.signals() };
}
