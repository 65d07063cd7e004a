// Gathers what a request's card shows: what will change, and what is at stake.
import * as z from 'zod/mini';
import type { Request, Shown } from '../../calls/call';
import { formFieldsSchema } from '../../protocol/gate-messages';
import { isDeeperThan, type Json } from '../../protocol/json';
import { byteLength, LIMITS } from '../../protocol/limits';
import type { Preview } from '../../protocol/preview';
import type { Stakes } from '../../protocol/stakes';
import { keptOf } from '../calls/assess';
import type { Core } from '../core';
import type { Gate } from '../gates/gate';
import { factsOfPage, lookAt, pictureOf } from './page';
import { readsFor } from './reads';

const value = z._default(
  z.custom<Json>((given) => !isDeeperThan(given, LIMITS.inputDepth)),
  null,
);
const changesSchema = z.array(z.object({ field: z.coerce.string(), before: value, after: value }));

/** The log keeps a value of up to 2 kB whole. */
const KEPT_BYTES = 1900;

async function previewOf(gate: Gate, { ticket, inputIsReason, why }: Request): Promise<Preview> {
  const { form, hooks } = why.definition;
  if (hooks?.stage && !inputIsReason) {
    const { data: changes } = changesSchema.safeParse(await gate.ask({ do: 'preview', ticket, staged: true }));
    if (changes) return { source: 'stage', changes };
  }
  if (form) {
    const { data: fields } = formFieldsSchema.safeParse(await gate.ask({ do: 'preview', ticket }));
    if (fields) return { source: 'form', fields };
  }
  return { source: 'none', cause: hooks?.stage ? (inputIsReason ? 'input_withheld' : 'stage_failed') : undefined };
}

/** The log keeps the totals, and as many of the other facts as fit. */
export function shownWith(core: Core, preview: Preview, stakes: Stakes): Shown {
  const sources = [...stakes.reads, { tool: 'page', facts: stakes.page?.facts ?? [] }];
  const facts = sources
    .flatMap(({ tool, facts }) => facts.map((fact) => ({ source: tool, ...fact })))
    .sort((a, b) => Number(!a.isTotal) - Number(!b.isTotal))
    .map(({ source, label, value }) => ({ source, label, value }));
  let room = KEPT_BYTES;
  const few = facts.filter((fact) => {
    room -= byteLength(JSON.stringify(fact)) + 1;
    return room >= 0;
  });
  return { preview, stakes, keptFacts: few.length ? keptOf(core, few, 'result') : undefined };
}

export async function preview(core: Core, gate: Gate, request: Request): Promise<void> {
  const found = await previewOf(gate, request);
  const isStaged = found.source === 'stage';
  const document = await core.documents.whole(gate);
  const reads = document && !isStaged ? await readsFor(core, document, request).catch(() => []) : [];
  const [look, picture] = await Promise.all([lookAt(request.page), pictureOf(gate)]);
  const shown = shownWith(core, found, { reads, page: look && factsOfPage(look, request, isStaged) });
  core.calls.tell({ type: 'previewed', seq: request.seq, shown, picture });
}
