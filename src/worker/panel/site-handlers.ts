import type { TaskTrial, ToolDetail } from '../../protocol/panel-state';
import { CommandError, type Handlers } from '../commands';
import type { Core } from '../core';
import { search } from '../routing/search';

type SiteCommand = 'describe_tool' | 'try_task' | 'set_routing' | 'pause_site' | 'resume_site';

export function siteHandlers(core: Core): Handlers<SiteCommand> {
  const { sites, documents, pins } = core;
  const gone = () => new CommandError('gone', 'The page no longer offers that.');

  return {
    async describe_tool({ documentId, name }): Promise<ToolDetail> {
      const document = documents.get(documentId);
      const tool = document?.tools.get(name);
      if (!document || !tool) throw gone();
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

    resume_site: ({ origin }) => sites.change(origin, 'pause', undefined),
  };
}
