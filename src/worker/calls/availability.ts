import * as z from 'zod/mini';
import { inspectResult } from '../../analyzers/result';
import type { Answer } from '../../protocol/answer';
import { isDeeperThan, isObject, type JsonObject, parseJson } from '../../protocol/json';
import { LIMITS } from '../../protocol/limits';
import { refusal } from '../../protocol/refusals';
import type { Core } from '../core';
import type { Gate, GateDocument } from '../gates/gate';
import { assessNow } from './assess';
import { prepare } from './prepare';

export type Objection = Pick<Answer, 'reason' | 'repair'>;

const input = z.custom<JsonObject>((value) => isObject(value) && !isDeeperThan(value, LIMITS.inputDepth));
const objectionSchema = z.object({
  reason: z.catch(z.optional(z.string()), undefined),
  repair: z.catch(z.optional(z.object({ name: z.string(), input: z._default(input, {}) })), undefined),
});

const LONGEST_REASON = 300;

/** What the agent may be told of a site's `available` hook saying no. `text` is the hook's value as JSON text. */
export async function objectionOf(core: Core, document: GateDocument, text: string): Promise<Objection> {
  const { data } = objectionSchema.safeParse(parseJson(text));
  // These words reach the agent under Hatchway's name, so anything that an analyzer flags is left out.
  const said = data && !inspectResult(JSON.parse(JSON.stringify(data)), '').signals.length ? data : {};
  const reason = said.reason
    ? `The site says: ${said.reason.slice(0, LONGEST_REASON)}`
    : refusal('', 'site_unavailable').reason;
  const { repair } = said;
  if (!repair || !document.tools.has(repair.name)) return { reason };
  if (assessNow(core, await prepare(core, document, repair.name, repair.input)).action === 'refuse') return { reason };
  return (await probe(document, repair.name, repair.input)) ? { reason } : { reason, repair };
}

/** The answer with the site's reason and repair, if the site gave an objection. */
export async function withObjection(core: Core, gate: Gate, answer: Answer, objection?: string): Promise<Answer> {
  const document = objection !== undefined && (await core.documents.whole(gate));
  return document ? { ...answer, ...(await objectionOf(core, document, objection).catch(() => ({}))) } : answer;
}

/** Asks a tool's `available` hook about an input that is not the agent's. Gives its objection if that is no. */
export async function probe(document: GateDocument, name: string, value: JsonObject): Promise<string | undefined> {
  if (!document.tools.get(name)?.definition.hooks?.available) return undefined;
  const objection = await document.gate.ask({ do: 'probe', name, input: JSON.stringify(value) });
  return typeof objection === 'string' ? objection : undefined;
}
