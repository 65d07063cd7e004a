// The paired agents, and those that wait to be. Of a credential, only its digest is kept.
import { browser } from 'wxt/browser';
import type { Log } from '../../log/store/writer';
import { agentPolicyOf, isInScope } from '../../policy/agent-scope';
import { type AgentPolicy, type AgentView, isSameAgent, type Pairing } from '../../protocol/agents';
import type { Assertion } from '../../protocol/assertion';
import type { Place } from '../../protocol/tool';
import type { Database } from '../../store/database';
import { puttingSetting } from '../../store/settings';
import { createTurns } from '../../store/turns';

/** `since` is the log's last seq before its pairing. `opened` names the tabs that it opened, as `ownTabKey` does. */
export type Agent = AgentView & { digest: string; since: number; opened?: string[] };

/** Kept in memory only: an agent asks again by calling again. One that `isRejected` gets no new card until it expires. */
export type Asking = Pairing & { digest: string; isRejected?: true };

type Change = { agent: string; change: 'paired' | 'scoped' | 'revoked'; origins?: string[]; assertion?: Assertion };

const NAME = 'agents';

export type Agents = Awaited<ReturnType<typeof openAgents>>;

export async function openAgents(db: Database, log: Log, changes: EventTarget) {
  let agents = ((await db.settings.get(NAME))?.value ?? []) as Agent[];
  let policy: AgentPolicy = {};
  let reading: Promise<void> | undefined;
  const asking = new Map<string, Asking>();
  const inTurn = createTurns();
  const announce = (type: string) => void changes.dispatchEvent(new Event(type));
  const named = (name: string) => agents.find((agent) => isSameAgent(agent.name, name));
  const others = (name: string) => agents.filter((agent) => agent !== named(name));

  async function readPolicy(): Promise<void> {
    const next = agentPolicyOf(await browser.storage.managed.get(null).catch(() => ({})));
    if (JSON.stringify(next) === JSON.stringify(policy)) return;
    policy = next;
    announce('sites');
  }

  return {
    named,
    asking,
    hasHost: false,
    all: () => agents,
    pairings: () => [...asking.values()].filter(({ isRejected }) => !isRejected),
    policy: () => policy,
    /** Only a worker that has to do with agents reads the admin's word on them. */
    followPolicy(): Promise<void> {
      if (!reading) browser.storage.managed.onChanged.addListener(() => (reading = readPolicy()));
      reading ??= readPolicy();
      return reading;
    },

    /** True for a call with no name. */
    mayUse(place: Pick<Place, 'origin' | 'topOrigin' | 'agent'>): boolean {
      const agent = place.agent === undefined ? undefined : named(place.agent);
      return agent ? isInScope(policy, agent, place) : place.agent === undefined;
    },

    /** In force only once it is logged. Without `next`, the agent is removed. */
    change: (event: Change, next?: (old?: Agent) => Agent | undefined) =>
      inTurn(async () => {
        const list = [...others(event.agent), next?.(named(event.agent)) ?? []].flat();
        await log.append({ kind: 'agent', ...event }, { durable: true, alongside: puttingSetting(NAME, list) });
        agents = list;
        announce('sites');
      }),

    /** For what is no change of policy, and so no event. */
    note: (name: string, noted: (old: Agent) => Pick<Agent, 'lastUsedAt' | 'opened'>) =>
      inTurn(async () => {
        agents = agents.map((agent) => (agent === named(name) ? { ...agent, ...noted(agent) } : agent));
        await db.settings.put({ name: NAME, value: agents });
        announce('state');
      }),
  };
}
