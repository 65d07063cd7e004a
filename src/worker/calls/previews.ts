import * as z from 'zod/mini';
import { hintsOf } from '../../analyzers/hints';
import { assessDefinition } from '../../analyzers/risk';
import { basisOf } from '../../approvals/basis';
import { changesBetween } from '../../approvals/drift';
import type { Request } from '../../approvals/request';
import { isRepeatable } from '../../policy/queries';
import { formFieldsSchema, returnedSchema } from '../../protocol/gate-messages';
import { isDeeperThan, type Json } from '../../protocol/json';
import { LIMITS } from '../../protocol/limits';
import type { BasisRead, Preview } from '../../protocol/preview';
import type { Core } from '../core';
import type { GateDocument } from '../gates/documents';
import { atTool } from '../gates/identity';
import { assess, decisionOf, keptOf } from './assess';
import { resultOf } from './inspection';

const value = z._default(
  z.custom<Json>((given) => !isDeeperThan(given, LIMITS.inputDepth)),
  null,
);
const changesSchema = z.array(z.object({ field: z.coerce.string(), before: value, after: value }));

/** A rule names it, or the site's hint and the analyzer agree, each without the other, that it only reads. */
function isSafeToRepeat(core: Core, document: GateDocument, name: string): boolean {
  const tool = document.tools.get(name);
  if (!tool || tool.definition.form) return false;
  if (isRepeatable(core.rulebook.policy(), document.place, name)) return true;
  const { annotations: _annotations, ...unhinted } = tool.definition;
  return hintsOf(tool.definition).includes('read_only') && assessDefinition(unhinted, '').risk === 'READ';
}

/** What a request will change, from the best source there is. */
export async function previewOf(core: Core, document: GateDocument, request: Request): Promise<Preview> {
  const { form, hooks } = request.definition;
  const { ticket, inputIsReason } = request.internals;
  if (form) {
    const { data: fields } = formFieldsSchema.safeParse(await document.ask({ do: 'preview', ticket }));
    if (fields) return { source: 'form', fields };
  }
  if (hooks?.stage && !inputIsReason) {
    const { data: changes } = changesSchema.safeParse(await document.ask({ do: 'preview', ticket }));
    if (changes) return { source: 'stage', changes };
  }
  const basis = basisOf(request.input, core.memory.reads(document.tabId, document.place.origin));
  if (basis.length) await document.sync();
  const reads = basis.map(({ tool, input, result, at, shared }) => ({
    tool,
    input,
    result,
    at,
    shared,
    repeatable: shared.length > 0 && isSafeToRepeat(core, document, tool),
  }));
  if (reads.length) return { source: 'reads', reads };
  return { source: 'none', cause: hooks?.stage ? (inputIsReason ? 'input_withheld' : 'stage_failed') : undefined };
}

/** A repeated read is a call like any other: judged, logged, and only then run. Its result goes to no agent. */
async function readAgain(core: Core, document: GateDocument, read: BasisRead): Promise<BasisRead | undefined> {
  const tool = document.tools.get(read.tool);
  if (!tool || !isSafeToRepeat(core, document, read.tool)) return undefined;
  const assessment = assess(core, document, tool, read.input);
  if (assessment.action !== 'run' || assessment.grant) return undefined;
  const call = await core.log.append(decisionOf(core, assessment, 'recheck'));
  const { data } = returnedSchema.safeParse(
    await document.ask({ do: 'read', name: read.tool, input: JSON.stringify(read.input) }),
  );
  const result = data && resultOf(data);
  const status = !data ? 'OUTCOME_UNKNOWN' : data.kind === 'threw' ? 'FAILED' : 'EXECUTED';
  const kept = result === undefined ? undefined : keptOf(core, result, 'result');
  await core.log.append({ kind: 'outcome', ...atTool(document, read.tool), call, status, result: kept });
  if (status !== 'EXECUTED' || result === undefined) return undefined;
  const fresh = { tool: read.tool, input: read.input, result, at: Date.now() };
  core.memory.noteRead(document.tabId, {
    ...fresh,
    origin: document.place.origin,
    inputDigest: assessment.kept.digest,
  });
  const drift = changesBetween(read, fresh, read.shared);
  return { ...read, ...fresh, drift: drift.length ? drift : undefined };
}

/** The reads as they are now, each with its `drift`. One that gives no result has drifted, and is not tried again. */
export async function rereadBasis(core: Core, document: GateDocument, reads: BasisRead[]): Promise<BasisRead[]> {
  if (reads.some(({ repeatable }) => repeatable)) await document.sync();
  const fresh: BasisRead[] = [];
  for (const read of reads) {
    const again = read.repeatable ? await readAgain(core, document, read) : { ...read, drift: undefined };
    fresh.push(
      again ?? { ...read, repeatable: false, drift: [{ field: read.tool, before: read.result, after: null }] },
    );
  }
  return fresh;
}
