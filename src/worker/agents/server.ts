// Serves one `hatchway mcp`. Each message is checked against the credential and the scope as they are at that moment.
import { z } from 'zod';
import { type AgentReply, type FromAgent, fromAgentSchema, type ToAgent } from '../../protocol/agent-messages';
import { agentRefusal } from '../../protocol/agent-refusals';
import { AGENT_TOOLS, type AgentTool } from '../../protocol/agent-tools';
import { answerOf } from '../../protocol/answer';
import { type JsonObject, parseJson, valueAt } from '../../protocol/json';
import { failureAnswer } from '../calls/refusal-log';
import type { Core } from '../core';
import { healthOf } from './health';
import { openPage, readPage } from './page-tools';
import { authenticate } from './pairing';
import type { Agent } from './registry';
import { noteRemedy, statusOf, withdraw } from './requests';
import { callTools, getRules, listTools } from './site-tools';
import { listTabs } from './tabs';

export type Client = { receive(line: string): Promise<void> };

/** One call of a paired agent. */
export type Asked = { core: Core; agent: Agent; tool: string; signal: AbortSignal };

const NOTED_EVERY_MS = 60_000;

const own = (answer: object): AgentReply => ({ own: answer as JsonObject });

type Run<Name extends AgentTool> = (
  asked: Asked,
  input: z.infer<(typeof AGENT_TOOLS)[Name]['schema']>,
) => Promise<AgentReply>;

const TOOLS: { [Name in AgentTool]: Run<Name> } = {
  list_tabs: (asked) => listTabs(asked).then(own),
  open_page: openPage,
  read_page: readPage,
  list_tools: (asked, input) => listTools(asked, input).then(own),
  call_tool: (asked, { tab, ...step }) => callTools(asked, tab, [step], { plan: false, dryRun: false }),
  check_plan: (asked, { tab, steps }) => callTools(asked, tab, steps, { plan: true, dryRun: true }),
  run_plan: (asked, { tab, steps }) => callTools(asked, tab, steps, { plan: true, dryRun: false }),
  get_rules: (asked, { tab }) => getRules(asked, tab).then(own),
  get_action_status: (asked, { approval_id, wait_ms = 0 }) => statusOf(asked, approval_id, wait_ms).then(own),
};

async function useTool(asked: Asked, input: unknown): Promise<AgentReply> {
  const bad = (reason: string) =>
    own(answerOf(asked.tool, 'bad_input', ['VALIDATION_FAILED', reason, 'Correct the input and call again.']));
  if (!Object.hasOwn(AGENT_TOOLS, asked.tool)) return bad('Hatchway has no tool of that name.');
  const name = asked.tool as AgentTool;
  const { access } = asked.core.guard;
  await access.known();
  if (!access.isOn() && name !== 'get_action_status') return own(agentRefusal(name, 'no_site_access'));
  const { data, error } = AGENT_TOOLS[name].schema.safeParse(input ?? {});
  return data ? (TOOLS[name] as Run<AgentTool>)(asked, data) : bad(z.prettifyError(error).slice(0, 500));
}

export function serveAgent(core: Core, post: (message: ToAgent) => void): Client {
  const running = new Map<number, AbortController>();

  async function answer(message: FromAgent, signal: AbortSignal): Promise<AgentReply> {
    await core.agents.followPolicy();
    if (message.type === 'health') return own(await healthOf(core));
    const tool = message.type === 'tool' ? message.name.slice(0, 128) : 'get_action_status';
    const agent = authenticate(core, tool, message);
    if ('status' in agent) return own(agent);
    if (Math.abs(Date.now() - (agent.lastUsedAt ?? 0)) > NOTED_EVERY_MS)
      core.agents.note(agent.name, () => ({ lastUsedAt: Date.now() })).catch(console.error);
    const asked = { core, agent, tool, signal };
    switch (message.type) {
      case 'tool':
        return useTool(asked, message.input);
      case 'wait':
        return own(await statusOf(asked, message.approvalId, message.ms, message.untilApproved));
      case 'withdraw':
        return own(await withdraw(asked, message.approvalId));
      case 'remedy':
        return own(await noteRemedy(asked, message.call, message.choice));
      case 'cancel':
        running.get(message.of)?.abort();
        return own({});
    }
  }

  return {
    async receive(line) {
      const raw = parseJson(line);
      const { data: message } = fromAgentSchema.safeParse(raw);
      const id = Number(valueAt(raw, '/id'));
      const cancelling = new AbortController();
      running.set(id, cancelling);
      const reply = message
        ? await answer(message, cancelling.signal).catch((error) => own(failureAnswer('', error)))
        : own(
            answerOf('', 'bad_message', [
              'VALIDATION_FAILED',
              'Hatchway cannot read that message.',
              'Ask the user to update the hatchway command.',
            ]),
          );
      running.delete(id);
      post({ id, reply });
    },
  };
}
