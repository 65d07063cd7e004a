import type { Browser } from 'wxt/browser';
import type { Place } from '../../protocol/tool';

export type Identity = { id: string; tabId: number; windowId: number; frameId: number; place: Place };

/** Who a gate is, by the browser's word alone. Nothing for a sender that is not a shown document in a tab. */
export function identify(sender: Browser.runtime.MessageSender | undefined): Identity | undefined {
  const { tab, documentId: id, frameId, documentLifecycle } = sender ?? {};
  if (tab?.id === undefined || !id || frameId === undefined || documentLifecycle !== 'active') return undefined;
  const origin = sender?.origin && sender.origin !== 'null' ? sender.origin : `opaque:${id}`;
  if (origin === location.origin) return undefined;
  const tabOrigin = URL.parse(tab.url ?? '')?.origin ?? 'null';
  const topOrigin = frameId === 0 ? origin : tabOrigin === 'null' ? `opaque:tab-${tab.id}` : tabOrigin;
  const frame = frameId === 0 ? 'top' : origin === topOrigin ? 'same-origin' : 'cross-origin';
  return {
    id,
    tabId: tab.id,
    windowId: tab.windowId,
    frameId,
    place: { origin, topOrigin, frame },
  };
}

export function atTool({ place }: Pick<Identity, 'place'>, tool: string) {
  return { origin: place.origin, top_origin: place.topOrigin, tool };
}
