import type { ToolDefinition } from '../protocol/tool';

export type Hint = 'read_only' | 'not_read_only' | 'consequential' | 'untrusted_content';

/** What a site claims about its tool, under the names of WebMCP, MCP or the DevTools protocol. */
export function hintsOf({ annotations = {} }: ToolDefinition): Hint[] {
  const values = (name: string) => [annotations[name], annotations[`${name}Hint`]];
  const hints: Hint[] = [];
  if (values('readOnly').includes(false)) hints.push('not_read_only');
  else if (values('readOnly').includes(true)) hints.push('read_only');
  // The browser takes any truthy value for true. Only a hint that raises the risk is read as loosely.
  if ([...values('consequential'), ...values('destructive')].some(Boolean)) hints.push('consequential');
  if (values('untrustedContent').some(Boolean)) hints.push('untrusted_content');
  return hints;
}
