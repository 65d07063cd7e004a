import * as z from 'zod/mini';
import { inspectResult } from '../../analyzers/result';
import type { Answer } from '../../protocol/answer';
import { isDeeperThan, isObject, type JsonObject, parseJson } from '../../protocol/json';
import { LIMITS } from '../../protocol/limits';
import type { Core } from '../core';
import type { GateDocument } from '../gates/documents';
import { assess } from './assess';
import { refusal } from './refusals';

export type Objection = Pick<Answer, 'reason' | 'repair'>;

const input = z.custom<JsonObject>((value) => isObject(value) && !isDeeperThan(value, LIMITS.inputDepth));
const verdictSchema = z.object({
  reason: z.catch(z.optional(z.string()), undefined),
  repair: z.catch(z.optional(z.object({ name: z.string(), input: z._default(input, {}) })), undefined),
});

const LONGEST_REASON = 300;

/** What the agent may be told of a site's `available` hook saying no. `verdict` is the hook's value as JSON text. */
export async function objectionOf(core: Core, document: GateDocument, verdict: string): Promise<Objection> {
  const { data } = verdictSchema.safeParse(parseJson(verdict));
  // These words reach the agent under Hatchway's name, so anything that an analyzer flags is left out.
  const said = data && !inspectResult(JSON.parse(JSON.stringify(data)), '').signals.length ? data : {};
  const reason = said.reason
    ? `The site says: ${said.reason.slice(0, LONGEST_REASON)}`
    : refusal('', 'site_unavailable').reason;
  if (said.repair) await document.sync();
  const tool = said.repair && document.tools.get(said.repair.name);
  if (!said.repair || !tool || assess(core, document, tool, said.repair.input).action === 'refuse') return { reason };
  const isBlocked = await probe(document, said.repair.name, said.repair.input);
  return isBlocked ? { reason } : { reason, repair: said.repair };
}

/** Asks a tool's `available` hook about an input that is not the agent's. Gives its verdict if that is no. */
export async function probe(document: GateDocument, name: string, value: JsonObject): Promise<string | undefined> {
  if (!document.tools.get(name)?.definition.hooks?.available) return undefined;
  const verdict = await document.ask({ do: 'probe', name, input: JSON.stringify(value) });
  return typeof verdict === 'string' ? verdict : undefined;
}
