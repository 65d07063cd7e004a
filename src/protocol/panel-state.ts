import type { AgentPolicy, AgentView, Pairing } from './agents';
import type { Card } from './card';
import type { ForwardingView, Labels } from './forwarding';
import type { GrantView, Trust } from './grant';
import type { GuardStatus, Unguarded } from './guard-status';
import type { HoldView } from './hold';
import type { Json } from './json';
import type { Preferences } from './preferences';
import type { Signal } from './signals';
import type { Locks } from './team';
import type { Place, Risk, ToolDefinition } from './tool';

export const PANEL_PORT = 'panel';

/** Chrome keeps the old worker of an unpacked extension until it is reloaded. Raise this when these messages change. */
export const PANEL_PROTOCOL = 3;

export const ROUTING_SWITCHES = ['auto', 'always', 'never'] as const;
export type RoutingSwitch = (typeof ROUTING_SWITCHES)[number];

/** `until` is absent for a pause that lasts until it is resumed. */
export type Pause = { origin: string; until?: number };

export type PanelState = {
  protocol: number;
  grants: GrantView[];
  trusts: Trust[];
  agents: AgentView[];
  pairings: Pairing[];
  agentPolicy: AgentPolicy;
  /** The host that `hatchway connect` installs is running. */
  hasHost: boolean;
  /** The browser lets Hatchway run on all sites. */
  hasSiteAccess: boolean;
  forwarding?: ForwardingView;
  pauses: Pause[];
  preferences: Preferences;
  holds: HoldView[];
  /** The origins for whose sites the person has switched the hold off. */
  neverHeld: string[];
  /** By an admin. */
  isHoldRequired: boolean;
  /** `everyApproval`: all approvals need it, not only those that a rule picks. */
  passkey?: { credentialId: string; enrolledAt: number; everyApproval: boolean };
  /** An admin's ruleset is in force, so sites cannot be paused. */
  managed: boolean;
  labels: Labels;
  locks: Locks;
  /** Why every call is refused: the last write to the log failed, or the admin's policy cannot be read. */
  fault?: 'disk_full' | 'database' | 'managed_policy';
};

export type ToolView = {
  name: string;
  title?: string;
  /** Its start only; `describe_tool` gives the whole definition. */
  description: string;
  form: boolean;
  risk: Risk;
  /** The analyzer's finding. It differs from `risk` where the person set the class. */
  analyzedRisk: Risk;
  riskReason: string;
  signals: Signal[];
  /** `routed`: left out of the working set. `denied`: a rule hides it. */
  listing: 'listed' | 'routed' | 'denied';
  change?: 'material' | 'reworded';
};

export type DocumentView = {
  id: string;
  place: Place;
  tools: ToolView[];
  unguarded: Unguarded[];
  routed: boolean;
  /** The person's switch for `place.topOrigin`. */
  routing: RoutingSwitch;
  /** Bytes of definitions that the agent would see with a flat list, and that it sees now. */
  bytes: { flat: number; listed: number };
};

export type TabView = { tabId: number; status: GuardStatus; documents: DocumentView[] };

/** The reply to `describe_tool`. `previous` is the definition that this one replaced. */
export type ToolDetail = { definition: ToolDefinition; previous?: ToolDefinition; material: string[] };

/** The reply to `try_task`: what a search would give the agent. It changes nothing. */
export type TaskTrial = { matches: { name: string; risk: Risk }[] };

/** What the panel must have the passkey sign before it sends the same command again, with the assertion. */
export type Challenge = { nonce: string; subjects: string[]; challenge: string; credentialId: string };

export type Reply =
  | { ok: true; value?: Json }
  | { ok: false; code: string; message: string }
  | { ok: false; code: 'passkey_required'; message: string; challenge: Challenge };

export type ToPanel =
  | { type: 'state'; state: PanelState }
  /** `ids` lists all cards, oldest first; `changed` holds those that this panel has not seen as they now are. */
  | { type: 'cards'; ids: string[]; changed: Card[] }
  | { type: 'tab'; tab: TabView }
  /** The log or the rulesets have grown. The panel reads them from the database. */
  | { type: 'log'; head: number }
  | { type: 'reply'; id: number; reply: Reply };
