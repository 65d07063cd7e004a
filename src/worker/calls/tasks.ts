// What a request needs of its page. Each task ends in an event, and one that a stop cuts off is given again.
import type { Request } from '../../calls/call';
import type { Task } from '../../calls/events';
import type { Core } from '../core';
import type { Gate } from '../gates/gate';
import { landingOf } from './landing';
import { finishedWith } from './results';

/** How long after a page has left its successor's JSON-LD is still taken for the result. */
const LANDING_MS = 30_000;

async function check({ calls }: Core, gate: Gate, { seq, ticket }: Request): Promise<void> {
  const objection = await gate.ask({ do: 'available', ticket });
  calls.tell({ type: 'checked', seq, objection: typeof objection === 'string' ? objection : undefined });
}

function execute(core: Core, gate: Gate, { seq, ticket, why, preview, inputIsReason }: Request): void {
  const staged =
    !!why.definition.hooks?.stage && (preview.source === 'stage' || (inputIsReason && !why.definition.form));
  core.holds.thenDo(() => gate.order(seq, () => gate.tell({ do: 'execute', ticket, call: seq, staged })));
}

function undo(core: Core, gate: Gate, { seq, ticket }: Request): void {
  core.holds.thenDo(() => gate.tell({ do: 'undo', ticket, call: seq }));
}

/** Only the next document of that frame can complete an unknown outcome, and only if it has the same origin. */
async function land(core: Core, gate: Gate, request: Request): Promise<void> {
  const { seq, page, state } = request;
  const mayTell = page.place.origin === gate.place.origin && 'at' in state && Date.now() <= state.at + LANDING_MS;
  const result = mayTell ? await landingOf(gate) : [];
  core.calls.tell(result.length ? finishedWith(core, request, result).event : { type: 'nothing_landed', seq });
}

const TASKS = { check, execute, undo, land };

export async function doTask(core: Core, gate: Gate, task: Task, request: Request): Promise<void> {
  const isOfCard = task === 'preview' || task === 'recheck' || task === 'observe';
  await (isOfCard ? (await import('../cards/tasks'))[task] : TASKS[task])(core, gate, request);
}
