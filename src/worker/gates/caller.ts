// A named agent's call goes to the page's gate, and comes back for its verdict like any other. The name travels with a
// proof that only the worker can make, so it never rests on a gate's word.
import type { Caller } from '../../protocol/gate-port';
import type { Core } from '../core';
import type { GateDocument } from './gate';

const proofOf = ({ session }: Core, { id }: GateDocument, agent: string) => session.keyOf(['caller', id, agent]);

export const withAgent = (document: GateDocument, agent: string): GateDocument => ({
  ...document,
  place: { ...document.place, agent },
});

export function callerOf(core: Core, document: GateDocument, agent: string): Caller {
  return { agent, proof: proofOf(core, document, agent) };
}

export function asCalledBy(core: Core, document: GateDocument, { agent, proof }: Caller): GateDocument | undefined {
  return proof === proofOf(core, document, agent) ? withAgent(document, agent) : undefined;
}
