// The reads behind a card, and how Hatchway repeats them.
import { fieldsOf } from '../../analyzers/fields';
import { hintsOf } from '../../analyzers/hints';
import { isSureRead } from '../../analyzers/risk/classes';
import { basisOf, basisRead, isBuying, isCart } from '../../analyzers/stakes/basis';
import type { Request } from '../../calls/call';
import { readsIn } from '../../calls/state';
import { isRepeatable } from '../../policy/queries';
import { returnedSchema } from '../../protocol/gate-messages';
import type { BasisRead } from '../../protocol/stakes';
import { assess, keptOf } from '../calls/assess';
import { resultOf } from '../calls/inspection';
import { prepare } from '../calls/prepare';
import { readOf } from '../calls/results';
import { stepOf } from '../calls/steps';
import type { Core } from '../core';
import { type GateDocument, pageOf } from '../gates/gate';
import { knowAll } from '../gates/known-tool';

/**
 * A rule names it, or the site's hint and the analyzer agree, each without the other, that it only reads. Few sites
 * give hints, so for a cart that the agent has read unasked the analyzer's word is enough.
 */
async function isSafeToRepeat(core: Core, document: GateDocument, name: string, needsHint: boolean): Promise<boolean> {
  const tool = document.tools.get(name);
  if (!tool || tool.definition.form) return false;
  if (isRepeatable(core.rulebook.policy(), document.place, name)) return true;
  if (needsHint && !hintsOf(tool.definition).includes('read_only')) return false;
  return (await knowAll(core, document, [tool])).every(({ risk }) => isSureRead(risk));
}

/** A repeated read is a call like any other: judged, logged, and only then run. Its result goes to no agent. */
export async function readAgain(core: Core, document: GateDocument, read: BasisRead): Promise<BasisRead | undefined> {
  if (read.bearing === 'last' || !(await isSafeToRepeat(core, document, read.tool, read.bearing === 'record')))
    return undefined;
  const { gate } = document;
  const prepared = await prepare(core, document, read.tool, read.input);
  const started = await core.calls.ask((state, now) => {
    const assessment = assess(core, state, now, prepared);
    if (gate.closed || assessment.action !== 'run' || assessment.grant) return undefined;
    const step = stepOf(core, { ...assessment, via: 'recheck', ticket: crypto.randomUUID() });
    return { type: 'rereading', page: pageOf(gate), step };
  });
  if (started?.is !== 'started') return undefined;
  const { data } = returnedSchema.safeParse(
    await gate.ask({ do: 'read', name: read.tool, input: JSON.stringify(read.input) }),
  );
  const result = data && resultOf(data);
  const event = {
    type: 'finished',
    seq: started.seq,
    details: { result: result === undefined ? undefined : keptOf(core, result, 'result') },
  } as const;
  if (!data || result === undefined || data.kind === 'threw') {
    const ending = data
      ? ({ status: 'FAILED', cause: 'tool_threw' } as const)
      : ({ status: 'OUTCOME_UNKNOWN', cause: 'no_answer' } as const);
    core.calls.tell({ ...event, ending });
    return undefined;
  }
  core.calls.tell({ ...event, ending: { status: 'APPROVED_EXECUTED', result: null } });
  if (readOf(data, result) === undefined) return undefined;
  const fresh = { tool: read.tool, input: read.input, result, at: Date.now() };
  return { ...basisRead(fresh, read.bearing, read.shared), repeatable: true };
}

/** An agent may check out without ever looking at the cart. The page's own tool for that is then read once for the card. */
async function unreadCart(core: Core, document: GateDocument): Promise<BasisRead[]> {
  for (const [tool, { definition }] of document.tools) {
    if (isCart(tool) && !fieldsOf(definition).length && (await isSafeToRepeat(core, document, tool, true)))
      return [basisRead({ tool, input: {}, result: null, at: 0 }, 'summary')];
  }
  return [];
}

/** Each as it is now, where it can be read again: the agent's own later calls may have outdated it. */
export async function readsFor(
  core: Core,
  document: GateDocument,
  { tool, input, why }: Request,
): Promise<BasisRead[]> {
  const name = why.operations[0]?.name ?? tool;
  const basis = basisOf(name, input, readsIn(core.calls.state(), document));
  const lacksCart = isBuying(name) && !basis.some(({ bearing }) => bearing === 'summary');
  const reads: BasisRead[] = [];
  for (const read of [...(lacksCart ? await unreadCart(core, document) : []), ...basis]) {
    const fresh = await readAgain(core, document, read);
    if (fresh || read.at) reads.push(fresh ?? (read.isOutdated ? { ...read, facts: [] } : read));
  }
  return reads;
}
