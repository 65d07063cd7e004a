import { type Front, type Gap, isWhole, type Seal } from '../export-format';
import { type Checkpoint, fingerprintOf, isSigned } from '../signing';
import type { ChainCheck } from './chain-check';
import { at, type Problem, within } from './problem';

/** All that was read of a complete file. */
export type Evidence = {
  front: Front;
  seal: Seal;
  chain: ChainCheck;
  gaps: Gap[];
  checkpoints: Checkpoint[];
  /** Of each member but the seal, as the file has it. */
  digests: Map<string, string>;
};

/** Holds the events against what the export's key has signed. */
export async function signedProblems(evidence: Evidence): Promise<(Problem | undefined)[]> {
  const { front, seal, chain } = evidence;
  const isSealed = await isSigned(front.key.public_key, 'hatchway-seal', seal);
  const sealProblems: (Problem | undefined)[] = isSealed
    ? [markProblem(seal, chain), memberProblem(evidence)]
    : [{ kind: 'signature', message: "The seal was edited, or was not signed by the export's key." }];
  return [gapProblem(evidence), ...sealProblems, await checkpointProblem(evidence)];
}

export function sizeOfGaps(gaps: Gap[]): number {
  return gaps.reduce((sum, [first, last]) => sum + last - first + 1, 0);
}

/** Events that are missing though the export does not say so. */
function gapProblem({ front, chain, gaps }: Evidence): Problem | undefined {
  const seen = chain.trail.gaps(front.head.seq);
  for (const [index, [first, last]] of seen.entries()) {
    const declared = gaps[index];
    if (declared?.[0] === first && declared[1] === last) continue;
    // The export holds an event that it says it lacks, which is for the seal to find.
    if (declared && (declared[0] < first || (declared[0] === first && declared[1] > last))) return undefined;
    const seq = declared?.[0] === first ? declared[1] + 1 : first;
    if (seq > chain.last.seq) return at(seq, 'cut_off', `was cut off: the log goes on to event ${front.head.seq}`);
    return at(seq, 'removed', 'was removed');
  }
  return undefined;
}

function markProblem(seal: Seal, { trail, last }: ChainCheck): Problem | undefined {
  if (seal.digests.events === trail.digest() && seal.count === trail.count) return undefined;
  const seen = new Map(trail.marks().map(([position, , digest]) => [position, digest]));
  let good = { position: 0, seq: 0 };
  for (const [position, seq, digest] of seal.marks) {
    if (position > trail.count && good.position === trail.count) {
      return at(position === good.position + 1 ? seq : good.seq + 1, 'cut_off', 'was cut off');
    }
    if (seen.get(position) === digest) good = { position, seq };
    else if (seen.has(position) || position > trail.count || position === seal.count) {
      return within(position === good.position + 1 ? seq : good.seq + 1, seq, 'the seal was signed over other events');
    }
  }
  return at(Math.min(good.seq + 1, last.seq), 'edited', 'was added after the export was sealed');
}

function memberProblem({ front, seal, digests }: Evidence): Problem | undefined {
  const names = new Set([...digests.keys(), ...Object.keys(seal.digests)]);
  const name = [...names].find((member) => seal.digests[member] !== digests.get(member));
  if (name !== undefined) return { kind: 'edited', message: `The export's "${name}" was edited after it was sealed.` };
  if (front.key.fingerprint === fingerprintOf(front.key.public_key)) return undefined;
  return { kind: 'signature', message: 'The export states a fingerprint that is not that of its key.' };
}

/** Checkpoints were signed as the log grew, so they also show what was changed before the export. */
async function checkpointProblem({ front, chain, checkpoints }: Evidence): Promise<Problem | undefined> {
  let good = 0;
  for (const checkpoint of [...checkpoints, front.head]) {
    const { seq } = checkpoint;
    const name = checkpoint === front.head ? 'head' : `checkpoint at event ${seq}`;
    if (!(await isSigned(front.key.public_key, 'hatchway-checkpoint', checkpoint))) {
      return { kind: 'signature', message: `The ${name} was edited, or was not signed by the export's key.` };
    }
    const hash = seq === chain.last.seq ? chain.last.hash : chain.hashes.get(seq);
    if (hash === checkpoint.hash) good = seq;
    else if (hash !== undefined) return within(good + 1, seq, `the signed ${name} is of another chain`);
  }
  return chain.last.seq > front.head.seq
    ? at(front.head.seq + 1, 'edited', 'was added after the signed head')
    : undefined;
}

/** The whole log may lack only what it says that it removed. Ask this last: a damaged file may have lost the record. */
export function removalProblem({ front, chain, gaps }: Evidence): Problem | undefined {
  const { spans, total } = chain.removals;
  const missing = sizeOfGaps(gaps);
  if (!isWhole(front.scope) || missing === total) return undefined;
  const count = `the log lacks ${missing} events, and its removals account for ${total}`;
  const stray = gaps.find(([seq]) => !spans.some(([first, last]) => first <= seq && seq <= last));
  if (stray) return at(stray[0], 'removed', `was removed without a record: ${count}`);
  return { kind: 'removed', message: `Events were removed without a record: ${count}.` };
}
