import { sniffEncoding } from './decode-text';

/** Both count from 1, and a column counts characters, as editors do. */
export type Position = { line: number; column: number };

export const LINE_END = /\r\n|\r|\n/;

/** Where the character after this much of a file stands. */
export function positionAfter(text: string): Position {
  const lines = text.split(LINE_END);
  return { line: lines.length, column: [...(lines.at(-1) ?? '')].length + 1 };
}

/** Where a file stops being valid text. A decoder does not say, so the longest start that it takes is found by halving. */
export function positionOfInvalidBytes(bytes: Uint8Array): Position {
  const encoding = sniffEncoding(bytes);
  let [text, valid, invalid] = ['', 0, bytes.length + 1];
  while (invalid - valid > 1) {
    const length = Math.floor((valid + invalid) / 2);
    try {
      // As a stream, so that a character which the cut splits is held back and not refused.
      text = new TextDecoder(encoding, { fatal: true }).decode(bytes.subarray(0, length), { stream: true });
      valid = length;
    } catch {
      invalid = length;
    }
  }
  return positionAfter(text);
}
