import { browser } from 'wxt/browser';
import type { Core } from '../core';
import { wake } from '../gates/documents';
import type { Deed } from './store';
import { doTask } from './tasks';

/** Carries out an effect. All that led to it is stored by now. */
export function perform(core: Core, effect: Deed): void {
  const { calls, documents } = core;
  switch (effect.do) {
    case 'run': {
      const { question, seq, guardsResult, isRead } = effect;
      const gate = documents.gate(effect.connection);
      const order = { do: 'run', call: seq, inspect: guardsResult, isRead };
      core.holds.thenDo(() => gate?.order(seq, () => gate.reply(question, order)));
      break;
    }
    case 'task': {
      const gate = documents.gate(effect.connection);
      if (gate) doTask(core, gate, effect.task, effect.request).catch(console.error);
      break;
    }
    case 'release':
      documents.reach(effect.page).then((gate) => gate?.tell({ do: 'release', ticket: effect.ticket }));
      break;
    case 'reach':
      documents.reach(effect.page);
      break;
    case 'offer': {
      const { tabId, frameId } = effect.page;
      browser.tabs.get(tabId).then(
        () => wake(tabId, 'connect', { frameId }),
        () => calls.tell({ type: 'tab_closed', tabId }),
      );
      break;
    }
    case 'shorten_pauses':
      core.sites.shortenPauses(effect.ms);
  }
}
