import { z } from 'zod';
import type { Instruction } from '../../protocol/gate-port';
import { isLargerThan } from '../../protocol/limits';
import { FIND_TOOL } from '../../protocol/own-tools';
import { refusal } from '../../protocol/refusals';
import { type Objection, objectionOf, probe } from '../calls/availability';
import type { Core } from '../core';
import type { GateDocument } from '../gates/gate';
import { search } from './search';

/** The search leaves room under this for the marks of unavailable tools. */
const MARKED_ANSWER_BYTES = 4000;

const words = z
  .string()
  .nullish()
  .transform((text) => text ?? undefined);
const inputSchema = z.object({ query: words, domain: words });

/** The hook is asked with an empty input, since there is none yet. It is asked again at the call. */
async function objectionTo(core: Core, document: GateDocument, name: string): Promise<Objection | undefined> {
  if (!document.tools.has(name)) return { reason: refusal(name, 'tool_withdrawn').reason };
  const objection = await probe(document, name, {});
  return objection === undefined ? undefined : objectionOf(core, document, objection);
}

export async function find(core: Core, document: GateDocument, input: unknown): Promise<Instruction> {
  const { data } = inputSchema.safeParse(input);
  if (!data) return { do: 'answer', answer: refusal(FIND_TOOL, 'bad_input') };
  const { answer, workingSet } = await search(core, document, data);
  const objections = await Promise.all(answer.matches.map(({ name }) => objectionTo(core, document, name)));
  const marked = (detailed: number) => ({
    ...answer,
    matches: answer.matches.map((match, at) => {
      const objection = objections[at];
      if (!objection) return match;
      const rank = objections.slice(0, at).filter(Boolean).length;
      return { name: match.name, risk: match.risk, available: false, ...(rank < detailed && objection) };
    }),
  });
  // Reasons and repairs are the site's, of any length. Those that do not fit are given at the call.
  let detailed = objections.filter(Boolean).length;
  while (detailed > 1 && isLargerThan(JSON.stringify(marked(detailed)), MARKED_ANSWER_BYTES)) detailed--;
  return {
    do: 'answer',
    answer: marked(detailed),
    workingSet: workingSet.filter((name) => document.tools.has(name)),
  };
}
