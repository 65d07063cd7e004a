export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be';

/**
 * Tells the encoding from a file's first two bytes. Without a byte order mark it relies on the first character being
 * ASCII, as in every JSON text. Windows PowerShell writes UTF-16 wherever output is redirected to a file.
 */
export function sniffEncoding(head: Uint8Array): Encoding {
  const [first, second] = head;
  if (first === undefined || second === undefined) return 'utf-8';
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  return 'utf-8';
}

/** Decodes a whole file and drops its byte order mark. Invalid bytes throw: a replacement would change the data. */
export function decodeText(bytes: Uint8Array): string {
  const encoding = sniffEncoding(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (cause) {
    if (!(cause instanceof TypeError)) throw cause;
    throw new Error(`The file is not valid ${encoding.toUpperCase()} text. Save it as UTF-8 or UTF-16.`, { cause });
  }
}
