import type { Command } from '../../protocol/panel-commands';
import { siteOf } from '../../protocol/site';
import { agentHandlers } from '../agents/pairing';
import type { Handlers } from '../commands';
import type { Core } from '../core';
import { ruleHandlers } from '../rulebook/handlers';
import { rolloutHandlers } from '../rulebook/rollout';
import { testCall } from '../rulebook/test-call';
import { approvalHandlers } from './approval-handlers';
import { siteHandlers } from './site-handlers';

/** `watch_tab` concerns one panel, so the server handles it. */
export function panelHandlers(core: Core): Handlers<Exclude<Command['type'], 'watch_tab'>> {
  const rules = ruleHandlers(core.rulebook, core.db);
  return {
    ...agentHandlers(core),
    ...approvalHandlers(core),
    ...core.forwarding.handlers,
    ...core.passkey.handlers,
    ...core.upkeep.handlers,
    ...rolloutHandlers(core),
    ...rules,
    ...siteHandlers(core),
    test_call: (command) => testCall(core, command),
    /** A pause sets every rule aside, this one too. */
    async block_site(command, confirm) {
      const published = await rules.block_site(command, confirm);
      const site = siteOf(command.origin);
      for (const { origin } of core.sites.pauses())
        if (siteOf(origin) === site) await core.sites.change(origin, 'pause', undefined);
      return published;
    },
  };
}
