import type { Command } from '../protocol/panel-commands';
import type { Handlers } from './commands';
import type { Core } from './core';
import { approvalHandlers } from './panel/approval-handlers';
import { siteHandlers } from './panel/site-handlers';
import { rolloutHandlers } from './rollout';
import { ruleHandlers } from './rulebook/handlers';

/** `watch_tab` concerns one panel, so the server handles it. */
export function panelHandlers(core: Core): Handlers<Exclude<Command['type'], 'watch_tab'>> {
  return {
    ...approvalHandlers(core),
    ...core.passkey.handlers,
    ...core.upkeep.handlers,
    ...rolloutHandlers(core),
    ...ruleHandlers(core.rulebook, core.db),
    ...siteHandlers(core),
  };
}
