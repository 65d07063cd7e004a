// Which agents are admitted, and on which sites.
import { AGENT_NAME, type AgentPolicy, type AgentView, isSameAgent } from '../protocol/agents';
import { isOpaque, type Place } from '../protocol/tool';
import { originParts, parseOriginPattern } from './origin-pattern';
import { anyOrigin } from './scope';

/** The lists are texts, because the browser silently drops a list that has one item of the wrong type. */
export function agentPolicyOf({ pairing, agent_names, agent_sites }: Record<string, unknown>): AgentPolicy {
  const [names, origins] = [agent_names, agent_sites].map((text) =>
    text === undefined
      ? undefined
      : String(text)
          .split(/[\s,]+/)
          .filter(Boolean),
  );
  const isValid = (names ?? []).every((name) => AGENT_NAME.test(name)) && (origins ?? []).every(parseOriginPattern);
  return { names, origins, ...(pairing === false && { isForbidden: true }), ...(!isValid && { isInvalid: true }) };
}

export function admitsAgent({ isForbidden, isInvalid, names }: AgentPolicy, name: string): boolean {
  return !isForbidden && !isInvalid && (names?.some((other) => isSameAgent(other, name)) ?? true);
}

/** A frame and the page around it must both be in scope. Local files and sandboxed pages are in none. */
export function isInScope(
  policy: AgentPolicy,
  agent: AgentView,
  { origin, topOrigin }: Pick<Place, 'origin' | 'topOrigin'>,
): boolean {
  const origins = [topOrigin, ...(isOpaque(origin) ? [] : [origin])];
  const isListed = (text: string) =>
    [policy.origins, agent.origins].every((list) => anyOrigin(list, true)(originParts(text)));
  return admitsAgent(policy, agent.name) && origins.every((text) => /^https?:\/\//.test(text) && isListed(text));
}
