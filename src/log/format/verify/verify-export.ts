import type { Labels } from '../../../protocol/forwarding';
import type { Head } from '../chain';
import type { Scope } from '../export-format';
import { fingerprintOf } from '../signing';
import { type Batch, Contents } from './contents';
import { PasskeyCheck } from './passkey-check';
import { firstOf, type Problem } from './problem';
import { readPieces } from './read-pieces';
import { removalProblem, signedProblems, sizeOfGaps } from './signed-checks';

export type Intact = {
  intact: true;
  /** Of the key that signed it. It says who signed only to someone who knows it from elsewhere. */
  fingerprint: string;
  exported: string;
  scope: Scope;
  labels?: Labels;
  head: Head;
  events: number;
  /** Events up to the head that the export does not hold: removed from the log, or out of scope. */
  absent: number;
  checkpoints: number;
  assertions: number;
};
export type Verification = Intact | { intact: false; problem: Problem };

export type VerifyOptions = {
  /** The fingerprint that the export's key must have, as `parseFingerprint` gives it. */
  key?: string;
  /** Awaited, so a slow reader holds the file back. */
  onBatch?(batch: Batch): unknown;
  /** With the number of bytes read so far. */
  onProgress?(bytes: number): void;
  signal?: AbortSignal;
};

/** Verifies an export in one pass. It rejects only if reading fails or is cancelled. */
export async function verifyExport(
  chunks: AsyncIterable<Uint8Array>,
  options: VerifyOptions = {},
): Promise<Verification> {
  const contents = new Contents();
  const passkeys = new PasskeyCheck();
  for await (const pieces of readPieces(watched(chunks, options))) {
    const batch = contents.take(pieces);
    await passkeys.add(batch.events);
    await options.onBatch?.(batch);
  }

  const foreign = contents.foreignProblem();
  if (foreign) return { intact: false, problem: foreign };
  const evidence = contents.evidence();
  if ('message' in evidence) return { intact: false, problem: firstOf([contents.chain.problem, evidence]) ?? evidence };

  const { front, chain } = evidence;
  const fingerprint = fingerprintOf(front.key.public_key);
  if (options.key !== undefined && options.key !== fingerprint) {
    const message = `The export's key is not the one you gave: its fingerprint is ${fingerprint}.`;
    return { intact: false, problem: { kind: 'wrong_key', message } };
  }
  // In a tampered file, a removal without its record or an assertion that fails is only a symptom.
  const problem =
    firstOf([chain.problem, ...(await signedProblems(evidence))]) ?? removalProblem(evidence) ?? passkeys.problem;
  if (problem) return { intact: false, problem };
  return {
    intact: true,
    fingerprint,
    exported: front.exported,
    scope: front.scope,
    labels: front.labels,
    head: { seq: front.head.seq, hash: front.head.hash },
    events: chain.trail.count,
    absent: sizeOfGaps(evidence.gaps),
    checkpoints: evidence.checkpoints.length,
    assertions: passkeys.verified,
  };
}

async function* watched(chunks: AsyncIterable<Uint8Array>, { signal, onProgress }: VerifyOptions) {
  let bytes = 0;
  for await (const chunk of chunks) {
    signal?.throwIfAborted();
    yield chunk;
    bytes += chunk.length;
    onProgress?.(bytes);
  }
}
