import type { Request } from '../../approvals/request';
import { valueAt } from '../../protocol/json';
import { siteOf } from '../../protocol/site';
import type { Core } from '../core';
import { knownTool } from '../gates/known-tool';

/** The person has seen what made the call ask, and it has passed its re-check: the same thing does not ask again. */
async function afterStart({ memory, pins, grants }: Core, request: Request): Promise<void> {
  const { tabId, place, input, signals, definition, internals } = request;
  const { origin, topOrigin } = place;
  const found = (type: string) => signals.filter((signal) => signal.type === type);
  if (found('tab.flagged_result').length) memory.setFlag(tabId, undefined);
  const carried = found('input.carried_data').map(({ path = '' }) => valueAt(input, path) ?? null);
  if (carried.length) memory.remember(siteOf(origin), origin, carried, undefined);

  const isChanged = found('definition.changed').length > 0;
  const tool = (isChanged || internals.grant) && knownTool(JSON.stringify(definition));
  if (!tool) return;
  if (isChanged) pins.accept(origin, tool).catch(console.error);
  if (!internals.grant) return;
  const { terms, assertion } = internals.grant;
  const tab = terms.thisTab && memory.tabKey(tabId);
  // Nothing is awaited before this, so the grant is logged ahead of the outcome and holds for the agent's next call.
  await grants.give({ origin, topOrigin, tool: definition.name, profile: tool.profile, terms, tab }, assertion);
}

export function applyConsequences(core: Core): void {
  core.book.onChange((request, before) => {
    if (request.state.phase === 'running' && before?.state.phase === 'approved')
      afterStart(core, request).catch(console.error);
  });
}
