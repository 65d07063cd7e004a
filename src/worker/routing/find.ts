import { z } from 'zod';
import type { Instruction } from '../../protocol/gate-port';
import { FIND_TOOL } from '../../protocol/own-tools';
import { type Objection, objectionOf, probe } from '../calls/availability';
import { refusal } from '../calls/refusals';
import type { Core } from '../core';
import type { GateDocument } from '../gates/documents';
import { search } from './search';

const words = z
  .string()
  .nullish()
  .transform((text) => text ?? undefined);
const inputSchema = z.object({ query: words, domain: words });

/** The hook is asked with an empty input, since there is none yet. It is asked again at the call. */
async function objectionTo(core: Core, document: GateDocument, name: string): Promise<Objection | undefined> {
  const verdict = await probe(document, name, {});
  return verdict === undefined ? undefined : objectionOf(core, document, verdict);
}

export async function find(core: Core, document: GateDocument, input: unknown): Promise<Instruction> {
  const { data } = inputSchema.safeParse(input);
  if (!data) return { do: 'answer', answer: refusal(FIND_TOOL, 'bad_input') };
  const { answer, workingSet } = await search(core, document, data);
  const matches = answer.matches.map(async (match) => {
    const objection = document.tools.has(match.name)
      ? workingSet.includes(match.name) && (await objectionTo(core, document, match.name))
      : { reason: refusal(match.name, 'tool_withdrawn').reason };
    return objection ? { name: match.name, risk: match.risk, available: false, ...objection } : match;
  });
  return {
    do: 'answer',
    answer: { ...answer, matches: await Promise.all(matches) },
    workingSet: workingSet.filter((name) => document.tools.has(name)),
  };
}
