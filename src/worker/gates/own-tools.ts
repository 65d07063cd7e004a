import type { GateMessage } from '../../protocol/gate-messages';
import type { Instruction } from '../../protocol/gate-port';
import { gateRefusal } from '../../protocol/gate-refusals';
import { parseJson } from '../../protocol/json';
import { CONTEXT_TOOL, FIND_TOOL, STATUS_TOOL } from '../../protocol/own-tools';
import { refusal } from '../../protocol/refusals';
import { getActionStatus } from '../calls/status';
import type { Core } from '../core';
import type { GateDocument } from './gate';

/** Answers a call to one of Hatchway's tools. Calls by name are not among them: those go through the pipeline. */
export async function callOwnTool(
  core: Core,
  document: GateDocument,
  message: GateMessage<'own'>,
): Promise<Instruction> {
  const { name, input, leaving } = message;
  if (!core.admit(document.site)) return { do: 'answer', answer: gateRefusal(name, 'too_many_calls') };
  if (name === FIND_TOOL) return (await import('../routing/find')).find(core, document, parseJson(input));
  if (name === CONTEXT_TOOL)
    return { do: 'answer', answer: await (await import('../routing/context')).getContext(core, document) };
  if (name !== STATUS_TOOL) return { do: 'answer', answer: refusal(name, 'no_such_tool') };
  return { do: 'answer', answer: await getActionStatus(core, document.gate, parseJson(input), leaving) };
}
