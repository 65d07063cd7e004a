import { SIGNAL_WORDS } from '../../policy/wording';
import type { SignalType } from '../../protocol/signals';

/** Choices are labelled in the words of the rule's sentence, so that the two can be read side by side. */
export function capitalized(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function signalName(type: SignalType): string {
  return capitalized(SIGNAL_WORDS[type].join(' '));
}
