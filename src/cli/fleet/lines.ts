// The lines of a collector's file. Invalid bytes do not end the reading, because one damaged line must not cost the rest.
import { decoderFor } from '../../protocol/decode-text';

/** `isLast`: no line break follows it. The first line with invalid bytes has the encoding that they are `invalidIn`. */
type Line = { text: string; isLast: boolean; invalidIn?: { encoding: string } };

const LONGEST_LINE = 64 * 1024 * 1024;

function accepts(decoder: TextDecoder, chunk: Uint8Array): boolean {
  try {
    decoder.decode(chunk, { stream: true });
    return true;
  } catch {
    return false;
  }
}

/** Gives `undefined` for a line that is too long, and ends there. The first chunk must tell the encoding. */
export async function* linesOf(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Line | undefined> {
  let decoders: { lenient: TextDecoder; strict: TextDecoder } | undefined;
  let validity: 'valid' | 'invalid' | 'told' = 'valid';
  let open = '';

  function lineOf(text: string, isLast: boolean): Line {
    // Valid text may hold the replacement character too, so it counts only once the strict decoder has failed.
    if (validity !== 'invalid' || !text.includes('\ufffd')) return { text, isLast };
    validity = 'told';
    return { text, isLast, invalidIn: decoders?.strict };
  }

  for await (const chunk of chunks) {
    decoders ??= { lenient: decoderFor(chunk, { fatal: false }), strict: decoderFor(chunk) };
    if (validity === 'valid' && !accepts(decoders.strict, chunk)) validity = 'invalid';
    const [first = '', ...others] = decoders.lenient.decode(chunk, { stream: true }).split('\n');
    open += first;
    for (const next of others) {
      yield lineOf(open, false);
      open = next;
    }
    if (open.length > LONGEST_LINE) return yield undefined;
  }
  yield lineOf(open, true);
}
