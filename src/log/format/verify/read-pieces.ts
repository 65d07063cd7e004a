import { concatBytes } from '@noble/hashes/utils.js';
import { decoderFor, ENCODING_BYTES, invalidTextSentence } from '../../../protocol/decode-text';
import { isListName, type ListName } from '../export-format';
import { Fault, JsonCursor, type Reading } from './json-cursor';

/** What a file says, in the order in which it says it. */
export type Piece =
  /** A member of the outer object begins. */
  | { type: 'name'; name: string }
  | { type: 'member'; name: string; value: unknown }
  | { type: 'item'; name: ListName; value: unknown }
  /** Always the last. `isCut`: all was well until the file ended. */
  | { type: 'fault'; message: string; isCut: boolean };

type Progress = { pieces: Piece[]; stage: 'before' | 'inside' | 'after' };

const MOST_MEMBERS = 32;

/** Parses a file of any size, and yields the pieces of each chunk. An error of `chunks` itself is thrown. */
export async function* readPieces(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Piece[]> {
  const progress: Progress = { pieces: [], stage: 'before' };
  const reading = readFile(new JsonCursor(), progress);
  const decode = decoder();
  try {
    reading.next('');
    for await (const chunk of chunks) {
      reading.next(decode(chunk));
      yield progress.pieces.splice(0);
    }
    if (progress.stage === 'before') throw new Fault('It is empty.');
    if (progress.stage === 'inside') yield [{ type: 'fault', message: 'It ends too early.', isCut: true }];
    else decode();
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    yield [...progress.pieces, { type: 'fault', message: error.message, isCut: false }];
  }
}

function* readFile(cursor: JsonCursor, progress: Progress): Reading<void> {
  yield* cursor.expect('{', 'It is not a JSON object.');
  progress.stage = 'inside';
  const names = new Set<string>();
  for (let more = (yield* cursor.peek()) !== '}'; more; more = yield* cursor.accept(',')) {
    const name = yield* cursor.value();
    if (typeof name !== 'string') throw new Fault('It is not valid JSON: a member has no name.');
    if (names.has(name)) throw new Fault(`It gives the member ${JSON.stringify(name.slice(0, 80))} twice.`);
    if (names.add(name).size > MOST_MEMBERS) throw new Fault('It has too many members.');
    yield* cursor.expect(':');
    progress.pieces.push({ type: 'name', name });
    if (isListName(name)) yield* readList(cursor, name, progress.pieces);
    else progress.pieces.push({ type: 'member', name, value: yield* cursor.value() });
  }
  yield* cursor.expect('}');
  progress.stage = 'after';
  yield* cursor.peek();
  throw new Fault('There is more after its end.');
}

function* readList(cursor: JsonCursor, name: ListName, pieces: Piece[]): Reading<void> {
  yield* cursor.expect('[', `Its "${name}" is not a list.`);
  for (let more = (yield* cursor.peek()) !== ']'; more; more = yield* cursor.accept(',')) {
    pieces.push({ type: 'item', name, value: yield* cursor.value() });
  }
  yield* cursor.expect(']');
}

/** Gives a function from bytes to text. Without an argument, it checks that no character is left unfinished. */
function decoder(): (chunk?: Uint8Array) => string {
  let start: Uint8Array = new Uint8Array();
  let textDecoder: TextDecoder | undefined;
  return (chunk) => {
    const bytes = chunk && !textDecoder ? concatBytes(start, chunk) : chunk;
    if (!textDecoder) {
      start = bytes ?? start;
      if (start.length < ENCODING_BYTES) return '';
      textDecoder = decoderFor(start);
    }
    try {
      return textDecoder.decode(bytes, { stream: chunk !== undefined });
    } catch {
      throw new Fault(invalidTextSentence('It', textDecoder));
    }
  };
}
