import type { TaskTrial, ToolDetail } from '../../protocol/panel-state';
import { CommandError, type Handlers } from '../commands';
import type { Core } from '../core';
import { know } from '../gates/known-tool';
import { search } from '../routing/search';

type SiteCommand =
  'describe_tool' | 'try_task' | 'set_routing' | 'pause_site' | 'resume_site' | 'release_page' | 'set_hold';

export function siteHandlers(core: Core): Handlers<SiteCommand> {
  const { sites, documents, pins } = core;
  const gone = () => new CommandError('gone', 'The page no longer offers that.');

  return {
    async describe_tool({ documentId, name }): Promise<ToolDetail> {
      const document = documents.get(documentId);
      const offered = document?.tools.get(name);
      if (!document || !offered) throw gone();
      const tool = await know(offered);
      const { changes = [], from, previous } = tool.pin ?? {};
      return {
        definition: tool.definition,
        material: changes,
        previous: await pins.definition(document.place.origin, changes.length ? from : previous),
      };
    },

    async try_task({ documentId, query }): Promise<TaskTrial> {
      const document = documents.get(documentId);
      if (!document) throw gone();
      const { answer } = await search(core, document, { query });
      return { matches: answer.matches.map(({ name, risk }) => ({ name, risk })) };
    },

    set_routing: ({ origin, routing }) => sites.change(origin, 'routing', routing),

    async pause_site({ origin, minutes }, confirm) {
      if (core.rulebook.policy().managed)
        throw new CommandError('managed', "Your organisation's rules cannot be paused.");
      const assertion = await confirm();
      await sites.change(origin, 'pause', { until: minutes && Date.now() + minutes * 60_000 }, assertion);
    },

    async release_page({ site }) {
      await core.calls.ask({ type: 'released', site });
      await core.holds.inForce();
    },

    async set_hold({ isOn, origin }, confirm) {
      await core.holds.readPolicy();
      if (!isOn && core.holds.isRequired()) throw new CommandError('managed', 'Your organisation requires the hold.');
      // Declining the offer changes nothing that was in force.
      const assertion = isOn || (!origin && core.preferences.current().hold !== 'on') ? undefined : await confirm();
      if (origin) await sites.change(origin, 'hold', isOn ? undefined : 'off', assertion);
      else await core.preferences.change('hold', isOn ? 'on' : 'off', assertion);
      await core.holds.inForce();
    },

    resume_site: ({ origin }) => sites.change(origin, 'pause', undefined),
  };
}
