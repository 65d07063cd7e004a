import { digestOf } from '../protocol/digest';
import type { Scan } from '../protocol/signals';
import type { ToolDefinition } from '../protocol/tool';
import { inspectSiteText } from './site-text';

/** Names a definition by all of its content. The prefix changes whenever the way of digesting does. */
export function definitionDigest(definition: ToolDefinition): string {
  return `v1:${digestOf(definition)}`;
}

/** Reads every text of a definition, since an agent reads the schema's descriptions too. */
export function inspectDefinition(definition: ToolDefinition, digest: string): Scan {
  return inspectSiteText('definition', definition, digest);
}
