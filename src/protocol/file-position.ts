import { decoderFor } from './decode-text';

/** Both count from 1, and a column counts characters, as editors do. */
export type Position = { line: number; column: number };

/** Where the character after this much of a file stands. It keeps no list, since a file may be all line ends. */
export function positionAfter(text: string): Position {
  const position = { line: 1, column: 1 };
  let previous = '';
  for (const character of text) {
    if (character !== '\r' && character !== '\n') position.column++;
    else if (character === '\r' || previous !== '\r') {
      position.line++;
      position.column = 1;
    }
    previous = character;
  }
  return position;
}

/** Where a file stops being valid text. A decoder does not say, so the longest start that it takes is found by halving. */
export function positionOfInvalidBytes(bytes: Uint8Array): Position {
  let [text, valid, invalid] = ['', 0, bytes.length + 1];
  while (invalid - valid > 1) {
    const length = Math.floor((valid + invalid) / 2);
    try {
      // As a stream, so that a character which the cut splits is held back and not refused.
      text = decoderFor(bytes).decode(bytes.subarray(0, length), { stream: true });
      valid = length;
    } catch {
      invalid = length;
    }
  }
  return positionAfter(text);
}
