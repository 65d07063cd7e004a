/** Why an export is not intact. `message` is a sentence, and may quote the file. */
export type Problem = {
  kind: 'unreadable' | 'edited' | 'removed' | 'reordered' | 'cut_off' | 'signature' | 'assertion' | 'wrong_key';
  message: string;
  /** The first event affected lies from `first` to `last`, which are equal where it is known exactly. */
  seqs?: { first: number; last: number };
};

/** How the message about a file of another kind begins. */
export const NO_EXPORT = 'The file is not a Hatchway export.';

export function at(seq: number, kind: Problem['kind'], what: string): Problem {
  return { kind, message: `Event ${seq} ${what}.`, seqs: { first: seq, last: seq } };
}

export function within(first: number, last: number, evidence: string): Problem {
  if (first >= last) return at(last, 'edited', `was edited or replaced: ${evidence}`);
  const message = `An event from ${first} to ${last} was edited, removed or reordered: ${evidence}.`;
  return { kind: 'edited', message, seqs: { first, last } };
}

/** The problem that is surely reached first; of two such, the more exact; of equals, the first given. */
export function firstOf(problems: (Problem | undefined)[]): Problem | undefined {
  const last = ({ seqs }: Problem) => seqs?.last ?? Number.MAX_VALUE;
  return problems
    .filter((problem) => problem !== undefined)
    .sort((a, b) => last(a) - last(b) || (b.seqs?.first ?? 0) - (a.seqs?.first ?? 0))[0];
}
