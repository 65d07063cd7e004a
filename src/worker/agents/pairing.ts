// Who an agent is, by its credential; and the person's commands about agents.
import { admitsAgent } from '../../policy/agent-scope';
import { parseOriginPattern } from '../../policy/origin-pattern';
import type { FromAgent } from '../../protocol/agent-messages';
import { agentRefusal } from '../../protocol/agent-refusals';
import { isSameAgent } from '../../protocol/agents';
import type { Answer } from '../../protocol/answer';
import { digestOfText } from '../../protocol/digest';
import { CommandError, type Handlers } from '../commands';
import type { Core } from '../core';
import type { Agent, Asking } from './registry';

const WAITS_MS = 10 * 60_000;
const REJECTED_MS = 60_000;
const MOST_WAITING = 5;

function keep({ agents, changes }: Core, asking: Asking): void {
  const announce = () => changes.dispatchEvent(new Event('state'));
  agents.asking.set(asking.id, asking);
  announce();
  setTimeout(
    () => agents.asking.get(asking.id) === asking && agents.asking.delete(asking.id) && announce(),
    asking.expiresAt - Date.now(),
  );
}

/** The agent, or else its answer. One that is not known gets a card, unless it only follows up an earlier call. */
export function authenticate(
  core: Core,
  tool: string,
  message: Exclude<FromAgent, { type: 'health' }>,
): Agent | Answer {
  const { agents, session } = core;
  const { agent: name, credential } = message;
  if (!admitsAgent(agents.policy(), name)) return agentRefusal(tool, 'agent_forbidden');
  const digest = digestOfText(credential);
  const paired = agents.named(name);
  if (paired?.digest === digest) return paired;
  if (message.type !== 'tool') return agentRefusal(tool, 'no_longer_paired');

  // Keyed, so that nobody can look for a credential that gets another agent's code.
  const id = session.keyOf(['pairing', name, digest]);
  const code = String(Number.parseInt(id.slice(0, 10), 16) % 1e6).padStart(6, '0');
  const known = agents.asking.get(id);
  if (known?.isRejected) return agentRefusal(tool, 'pairing_rejected');
  if (!known && agents.pairings().length >= MOST_WAITING) return agentRefusal(tool, 'too_many_pairings');
  if (!known) keep(core, { id, name, digest, code, expiresAt: Date.now() + WAITS_MS });
  return { ...agentRefusal(tool, 'pairing_required'), code } as Answer;
}

function checkOrigins(origins: string[] = []): void {
  const bad = origins.find((text) => !parseOriginPattern(text));
  if (bad !== undefined)
    throw new CommandError('invalid_origin', `“${bad}” is not a site. Write one like example.com.`);
}

export function agentHandlers(core: Core): Handlers<'pair_agent' | 'reject_agent' | 'scope_agent' | 'revoke_agent'> {
  const { agents, calls } = core;

  function waiting(id: string): Asking {
    const asking = agents.pairings().find((each) => each.id === id);
    if (!asking) throw new CommandError('not_pending', 'This agent is no longer waiting.');
    return asking;
  }

  function paired(name: string): Agent {
    const agent = agents.named(name);
    if (!agent) throw new CommandError('no_such_agent', 'That agent is no longer paired.');
    return agent;
  }

  /** Whoever gets the name next must not inherit what was given to this holder of it. */
  async function revoke(name: string): Promise<void> {
    await agents.change({ agent: name, change: 'revoked' });
    await calls.ask(({ grants }) => {
      const ids = [...grants.values()].filter(({ terms }) => isSameAgent(terms.agent, name)).map(({ id }) => id);
      return { type: 'grants_ended', ids, change: 'revoked' };
    });
  }

  return {
    async pair_agent({ id, origins }, confirm) {
      const { name, digest } = waiting(id);
      checkOrigins(origins);
      if (!admitsAgent(agents.policy(), name))
        throw new CommandError('managed', 'Your organisation does not admit this agent.');
      const assertion = await confirm();
      const earlier = agents.named(name);
      if (earlier) await revoke(earlier.name);
      const since = await core.log.head();
      agents.asking.delete(id);
      await agents.change({ agent: name, change: 'paired', origins, assertion }, () => ({
        name,
        digest,
        since,
        origins,
        pairedAt: Date.now(),
      }));
    },

    async reject_agent({ id }) {
      const asking = waiting(id);
      keep(core, { ...asking, isRejected: true, expiresAt: Date.now() + REJECTED_MS });
      await core.log.append({ kind: 'agent', agent: asking.name, change: 'rejected' });
    },

    async scope_agent({ name, origins }, confirm) {
      const old = paired(name);
      checkOrigins(origins);
      const isNarrower = !old.origins || origins?.every((origin) => old.origins?.includes(origin));
      const assertion = isNarrower ? undefined : await confirm();
      await agents.change(
        { agent: old.name, change: 'scoped', origins, assertion },
        (agent) => agent && { ...agent, origins },
      );
    },

    revoke_agent: ({ name }) => revoke(paired(name).name),
  };
}
