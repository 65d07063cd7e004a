import type { Browser } from 'wxt/browser';
import * as z from 'zod/mini';
import { PAGE_INPUTS } from '../../protocol/hold';
import type { Core } from '../core';
import type { Connection } from '../ports';

const useSchema = z.nullable(z.object({ input: z.enum(PAGE_INPUTS), isBlocked: z.boolean() }));

/** Takes one message of a document, and tells it how things stand. No message can end a hold. */
export function serveHeldPage({ holds, calls }: Core, port: Browser.runtime.Port): Connection | undefined {
  const { tab, documentId, origin } = port.sender ?? {};
  if (tab?.id === undefined || origin === location.origin) return undefined;
  const { id, url } = tab;
  return {
    close() {},
    async receive(raw) {
      const { data: use } = useSchema.safeParse(raw);
      const site = await holds.answer({ id, url: port.sender?.frameId === 0 ? port.sender.url : url }, documentId);
      if (use && site !== undefined) calls.tell({ type: 'page_used', site, ...use });
      if (!calls.state().holds.size) holds.tidy();
      port.disconnect();
    },
  };
}
