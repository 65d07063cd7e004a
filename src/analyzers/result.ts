import type { Json } from '../protocol/json';
import type { Scan, Signal } from '../protocol/signals';
import { replaceSpans, type Span } from './finding';
import { hiddenCharacters } from './hidden-characters';
import { findHiddenText } from './hidden-text';
import { findInstructions } from './instructions';
import { REDACTED } from './redact';
import { rewrite } from './rewrite';
import { findResultSecrets, inspectSiteText } from './site-text';

const REMOVED = '[removed by Hatchway]';

export function inspectResult(result: Json, digest: string): Scan {
  return inspectSiteText('result', result, digest);
}

/**
 * The phrase that gives an instruction away is seldom all of it, and nothing marks where it ends. So all goes
 * from the sentence of the first finding to the end of the text.
 */
function withoutInstructions(text: string): string {
  const [first] = findInstructions(text);
  if (!first) return text;
  const before = text.slice(0, first.span[0]);
  const ends = ['. ', '! ', '? ', '。', '\n'].map((end) =>
    before.includes(end) ? before.lastIndexOf(end) + end.length : 0,
  );
  return text.slice(0, Math.max(...ends)) + REMOVED;
}

/** Removes everything of the types of `signals`. It searches again, because a scan lists only some of the findings. */
export function redactResult(result: Json, signals: Pick<Signal, 'type'>[]): Json {
  const types = new Set(signals.map((signal) => signal.type));
  return rewrite(result, {
    text(original, key) {
      let text = original;
      if (types.has('result.hidden_characters') && findHiddenText(text)) text = text.replace(hiddenCharacters(), '');
      if (types.has('result.instructs_agent')) text = withoutInstructions(text);
      const secrets: Span[] = types.has('result.secret') ? findResultSecrets(text, key).map(({ span }) => span) : [];
      return replaceSpans(text, secrets, REDACTED);
    },
  });
}
