// Agents that come through `hatchway mcp`, and so have a name.

/** The native messaging host that `hatchway connect` installs. */
export const HOST_NAME = 'hatchway.mcp_host';

export const AGENT_NAME = /^[A-Za-z\d][\w.-]{0,39}$/;
export const AGENT_NAME_RULE = 'Use up to 40 letters, digits, dots, hyphens and underscores, like claude-code';

/** Names differ by more than case, so that `Claude` cannot pass for `claude`. */
export const isSameAgent = (a: string | undefined, b: string | undefined) => a?.toLowerCase() === b?.toLowerCase();

/** Without `origins` it may use any site. */
export type AgentView = { name: string; origins?: string[]; pairedAt: number; lastUsedAt?: number };

/** An agent that waits to be paired. `replaces`: one of that name is paired already. */
export type Pairing = { id: string; name: string; code: string; expiresAt: number; replaces?: AgentView };

/** What an admin has set. An absent list admits all. `isInvalid`: it cannot be read, so no agent is admitted. */
export type AgentPolicy = { isForbidden?: true; isInvalid?: true; names?: string[]; origins?: string[] };
