import type { Json, JsonObject } from './json';

export const RISKS = ['READ', 'WRITE', 'CONSEQUENTIAL', 'UNKNOWN'] as const;
export type Risk = (typeof RISKS)[number];

export const VERDICTS = ['allow', 'warn', 'ask', 'deny'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** Where a document stands towards the top of its tab. */
export const FRAMES = ['top', 'same-origin', 'cross-origin'] as const;
export type Frame = (typeof FRAMES)[number];

/** Names that start like this are Hatchway's own. */
export const RESERVED_PREFIX = 'hatchway_';

/** What a form is, apart from the values in it. */
export type FormShape = {
  method: 'get' | 'post' | 'dialog';
  /** Origin and path, without query or fragment. */
  action: string;
  autosubmit: boolean;
  submitLabel?: string;
  fields: { name: string; type: string; autocomplete?: string }[];
};

/** What a site offers through a tool's `hatchway` member, or attaches to its name. The functions stay in the page. */
export type SiteHooks = { domain?: string; keywords?: string[]; available?: boolean; stage?: boolean };

/** All of a tool but its callbacks. Every value here is the site's claim. */
export type ToolDefinition = {
  name: string;
  title?: string;
  description: string;
  inputSchema?: Json;
  annotations?: JsonObject;
  exposedTo?: string[];
  /** Members that Hatchway does not know, such as `outputSchema`. They are passed on to the browser. */
  extras?: JsonObject;
  hooks?: SiteHooks;
  form?: FormShape;
};

/**
 * Who offers a tool, as the browser reports it. An opaque origin reads `opaque:<document id>`. The place of a
 * call that came through `hatchway mcp` also has the paired name of its `agent`.
 */
export type Place = { origin: string; topOrigin: string; frame: Frame; agent?: string };

export function isOpaque(origin: string): boolean {
  return origin.startsWith('opaque:');
}
