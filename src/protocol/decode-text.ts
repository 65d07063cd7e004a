// The one place where a file's bytes become text. Files are UTF-8, or UTF-16 as Windows PowerShell writes it.
import { detect } from 'encoding-japanese';

/** A byte order mark, or a first character, which in JSON is ASCII. Zeros further on may be what a crash has left. */
export const ENCODING_BYTES = 2;

/**
 * A decoder for the file that begins with `start`. It drops a byte order mark. The library only tells the encoding,
 * because the platform's decoder can stream, and can refuse invalid bytes.
 */
export function decoderFor(start: Uint8Array, { fatal = true } = {}) {
  const encoding = detect(start.subarray(0, ENCODING_BYTES), ['UTF16BE', 'UTF16LE']) || 'UTF8';
  return new TextDecoder(encoding.replace('UTF', 'UTF-'), { fatal });
}

export function invalidTextSentence(subject: string, { encoding }: { encoding: string }): string {
  return `${subject} is not valid ${encoding.toUpperCase()} text. Save it as UTF-8 or UTF-16.`;
}

/** Decodes a whole file. Invalid bytes throw: a replacement would change the data. */
export function decodeText(bytes: Uint8Array, subject = 'The file'): string {
  const decoder = decoderFor(bytes);
  try {
    return decoder.decode(bytes);
  } catch (cause) {
    if (!(cause instanceof TypeError)) throw cause;
    throw new Error(invalidTextSentence(subject, decoder), { cause });
  }
}
