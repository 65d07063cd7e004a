// The person corrects values on a card. That makes a new call, which takes the same path as the agent's.
import { NOT_PENDING, refused } from '../../calls/approving';
import type { Request } from '../../calls/call';
import type { Reply } from '../../calls/events';
import { describeRuling } from '../../policy/describe-ruling';
import { heldCallSchema } from '../../protocol/gate-messages';
import type { Edit } from '../../protocol/gate-port';
import { pathKeys, valueAt } from '../../protocol/json';
import { MASK } from '../../protocol/preview';
import type { Core } from '../core';
import type { GateDocument } from '../gates/gate';
import { assess } from './assess';
import { type Admitted, admit, logDenial } from './pipeline';
import { type Assessed, askingStepOf } from './steps';

async function judge(core: Core, request: Request, edits: Edit[], admitted: Admitted): Promise<Reply | undefined> {
  const changes = edits.map(({ path, value }) => ({
    field: pathKeys(path).join('.'),
    before: valueAt(request.input, path) ?? null,
    after: value,
  }));
  let denied: Assessed | undefined;
  const reply = await core.calls.ask((state, now) => {
    const via = request.why.definition.form ? 'form' : 'script';
    const assessed: Assessed = { ...admitted, ...assess(core, state, now, admitted), via };
    denied = assessed.action === 'refuse' ? assessed : undefined;
    if (denied) return undefined;
    const step = askingStepOf(core, assessed);
    return { type: 'corrected', id: request.id, step, changes, lifeMs: core.preferences.requestMs() };
  });
  if (!denied) return reply;
  await logDenial(core, denied);
  return refused('denied', `With these values the call is denied. ${describeRuling(denied.ruling)}`);
}

async function holdCopy(document: GateDocument, { ticket }: Request, edits: Edit[]) {
  return heldCallSchema.safeParse(await document.gate.ask({ do: 'correct', ticket, edits })).data;
}

/** If it is refused, the agent's own call goes on waiting. */
export async function correct(core: Core, request: Request | undefined, edits: Edit[]): Promise<Reply | undefined> {
  if (request?.state.phase !== 'pending') return NOT_PENDING;
  const isShown = (value: unknown) =>
    value !== undefined && value !== MASK && (value === null || typeof value !== 'object');
  if (!edits.every(({ path }) => isShown(valueAt(request.input, path))))
    return refused('bad_edit', 'Only the values that the card shows can be corrected.');
  const gate = await core.documents.reach(request.page);
  const whole = gate && (await core.documents.whole(gate));
  const document = whole && { ...whole, place: request.page.place };
  const copy = document && (await holdCopy(document, request, edits));
  if (!document || !copy) return refused('gone', 'The page did not take the corrected call.');
  let reply: Reply | undefined = NOT_PENDING;
  try {
    const [admitted] = await admit(core, document, [copy]);
    if (admitted)
      reply = 'status' in admitted ? refused('bad_edit', admitted.reason) : await judge(core, request, edits, admitted);
    return reply;
  } finally {
    if (reply) document.gate.tell({ do: 'release', ticket: copy.ticket });
  }
}
