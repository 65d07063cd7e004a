// A copy of each document's catalog, with what the analyzers made of it, so that a waking worker need not be sent it
// again. Nothing depends on the copy: without it, or with an old one, the gate is asked for its tools.
import { recallSites, siteOf } from '../../protocol/site';
import type { Database } from '../../store/database';
import { ON_DEMAND } from '../../store/snapshot';
import type { Core } from '../core';
import type { Catalog } from './catalog';
import type { Gate } from './gate';
import type { OfferedTool } from './known-tool';

type StoredTool = Omit<OfferedTool, 'known'>;

/** `sites` spares the next worker the public suffix list, which is slow to load. */
type Stored = {
  documentId: string;
  digest: string;
  sites: [string, string][];
  tools: StoredTool[];
  withdrawn: StoredTool[];
};

const PREFIX = `${ON_DEMAND}catalog `;
const GAP_MS = 1000;

const toStore = (tools: Catalog['tools']) => [...tools.values()].map(({ known: _known, ...tool }) => tool);
const byName = (tools: StoredTool[]) => new Map(tools.map((tool) => [tool.definition.name, tool]));

export function keepCatalog({ db, session }: Core, gate: Gate) {
  // By frame, so that the next document there takes the row over.
  const name = `${PREFIX}${gate.tabId} ${gate.frameId}`;
  let waiting: { digest: string; catalog: Catalog } | undefined;
  let isResting = false;
  let hasRow = false;

  function writeWaiting(): void {
    isResting = !!waiting && !gate.closed;
    if (!waiting || !isResting) return;
    const { digest, catalog } = waiting;
    const sites = [gate.place.origin, gate.place.topOrigin].map((origin): [string, string] => [origin, siteOf(origin)]);
    const stored: Stored = {
      documentId: gate.id,
      digest,
      sites,
      tools: toStore(catalog.tools),
      withdrawn: toStore(catalog.withdrawn),
    };
    [waiting, hasRow] = [undefined, true];
    session
      .seal(name, stored)
      .then((row) => (gate.closed ? undefined : db.sealed.put(row)))
      .catch(() => {});
    setTimeout(writeWaiting, GAP_MS);
  }

  return {
    async read(): Promise<{ digest: string; catalog: Catalog } | undefined> {
      const row = await db.sealed.get(name).catch(() => undefined);
      const stored = row && (await session.unseal<Stored>(row));
      if (stored?.documentId !== gate.id) return undefined;
      hasRow = true;
      recallSites(stored.sites);
      return { digest: stored.digest, catalog: { tools: byName(stored.tools), withdrawn: byName(stored.withdrawn) } };
    },
    /** A page may change its tools many times a second. */
    write(digest: string, catalog: Catalog): void {
      waiting = { digest, catalog };
      if (!isResting) writeWaiting();
    },
    forget: () => hasRow && db.sealed.delete(name).catch(() => {}),
  };
}

/** Drops the copies of all tabs but those given. */
export async function dropCatalogs(db: Database, openTabs: number[] = []): Promise<void> {
  const names = await db.sealed.where('name').startsWith(PREFIX).primaryKeys();
  await db.sealed.bulkDelete(
    names.filter((name) => !openTabs.includes(Number.parseInt(name.slice(PREFIX.length), 10))),
  );
}
