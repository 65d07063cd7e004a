import { redact } from '../analyzers/redact';
import type { EventDraft } from '../audit/event';
import { departure, type Pin, pinAfterApproving, pinAfterSeeing } from '../policy/pinning';
import { siteOf } from '../protocol/site';
import { isOpaque, type ToolDefinition } from '../protocol/tool';
import type { Database, DefinitionRow } from '../store/database';
import type { Log } from '../store/log/writer';
import { createTurns } from '../store/turns';
import type { Documents, GateDocument } from './gates/documents';
import { atTool } from './gates/identity';
import type { KnownTool } from './gates/known-tool';
import type { Grants } from './grants';

export type Pins = ReturnType<typeof createPins>;

/** Only a definition with a secret is changed: the rest must keep their digests. */
function definitionRow(origin: string, { definition, digest, receipt }: KnownTool): DefinitionRow {
  if (!receipt.signals.some(({ type }) => type === 'definition.secret')) return { digest, origin, definition };
  return { digest, origin, definition: redact(definition).value as ToolDefinition, redacted: true };
}

function standing(pin: Pin, tool: KnownTool): KnownTool['pin'] {
  return { ...departure(pin, tool.profile), previous: pin.latest === tool.digest ? pin.previous : pin.latest };
}

/** Remembers each tool by origin and name, and logs its first appearance and its changes. */
export function createPins(db: Database, log: Log, grants: Grants, documents: Documents) {
  /** By origin: two of its tabs would otherwise both see a tool as new. */
  const turns = createTurns();
  const inTurn = <T>(origin: string, work: () => Promise<T>) => turns(work, origin);

  async function pinOne(document: GateDocument, tool: KnownTool, before: Pin | undefined, isStored: boolean) {
    const { origin } = document.place;
    const { name } = tool.definition;
    const pin = pinAfterSeeing(before, origin, name, { digest: tool.digest, profile: tool.profile });
    const { changes } = departure(pin, tool.profile);
    // A site that words one tool differently on each page would otherwise log a change at every step.
    if (!isStored || !before || (pin !== before && changes.length)) {
      const common = { ...atTool(document, name), definition: tool.digest, risk: tool.risk.risk };
      const draft: EventDraft =
        before && pin !== before
          ? { ...common, kind: 'definition_change', previous: before.latest, material: changes }
          : { ...common, kind: 'registration' };
      const write = (transaction: IDBTransaction) => {
        transaction.objectStore('definitions').put(definitionRow(origin, tool));
        if (!isOpaque(origin)) transaction.objectStore('pins').put(pin);
      };
      await log.append(draft, { alongside: { tables: ['definitions', 'pins'], write } });
    }
    if (changes.length) await grants.voidFor(origin, name, tool.profile);
    tool.pin = standing(pin, tool);
  }

  return {
    pin(document: GateDocument, tools: KnownTool[]): Promise<unknown> {
      const { origin } = document.place;
      return inTurn(origin, async () => {
        const [pins, stored] = await Promise.all([
          db.direct.getMany(
            'pins',
            tools.map(({ definition }) => [origin, definition.name]),
          ),
          db.direct.getMany(
            'definitions',
            tools.map(({ digest }) => [digest, origin]),
          ),
        ]);
        await Promise.all(tools.map((tool, index) => pinOne(document, tool, pins[index], !!stored[index])));
      });
    },

    /** The person has approved a call to this changed tool, having been shown the change. */
    accept(origin: string, { definition: { name }, digest, profile }: KnownTool): Promise<void> {
      return inTurn(origin, async () => {
        const before = await db.pins.get([origin, name]);
        if (!before) return;
        const pin = pinAfterApproving(before, { digest, profile });
        await db.pins.put(pin);
        for (const document of documents.all()) {
          const tool = document.place.origin === origin && document.tools.get(name);
          if (!tool) continue;
          tool.pin = standing(pin, tool);
          documents.changed(document);
        }
      });
    },

    /** Resolves once what was asked of an origin's pins so far is done. */
    settled: (origin: string) => inTurn(origin, async () => {}),

    async definition(origin: string, digest: string | undefined): Promise<ToolDefinition | undefined> {
      return digest ? (await db.definitions.get([digest, origin]))?.definition : undefined;
    },

    /** Pins go with the log's last trace of their tool, so a site's byte budget bounds them too. */
    async sweep(): Promise<void> {
      await db.transaction('rw', db.pins, db.definitions, async () => {
        const stored = new Set((await db.definitions.toCollection().primaryKeys()).map((key) => key.join(' ')));
        await db.pins.filter(({ latest, origin }) => !stored.has(`${latest} ${origin}`)).delete();
      });
    },

    async forgetSite(site: string): Promise<void> {
      await db.pins.filter(({ origin }) => siteOf(origin) === site).delete();
      for (const document of documents.all()) {
        if (siteOf(document.place.origin) === site) for (const tool of document.tools.values()) tool.pin = undefined;
      }
    },
  };
}
