import { digestOf } from '../protocol/digest';
import type { Ruleset } from './ruleset-schema';

export type { Listing, Ruleset, ToolClass } from './ruleset-schema';

/** `version` is the digest of the content, so equal rulesets have equal versions on every machine. */
export type Versioned = { version: string; ruleset: Ruleset };

export function versioned(ruleset: Ruleset): Versioned {
  return { version: digestOf(ruleset), ruleset };
}

export function classKey(origin: string, tool: string): string {
  return `${origin} ${tool}`;
}
