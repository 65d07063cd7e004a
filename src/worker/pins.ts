import { materialChanges, type Profile } from '../analyzers/pin';
import { redact } from '../analyzers/redact';
import { isJudged } from '../analyzers/risk-analyzer';
import type { EventDraft } from '../log/format/event';
import type { Log } from '../log/store/writer';
import type { Grant } from '../policy/grant';
import {
  departure,
  outdatedVersions,
  type Pin,
  pinAfterApproving,
  pinAfterSeeing,
  pinAfterUpgrade,
  type Version,
} from '../policy/pinning';
import { siteOf } from '../protocol/site';
import { isOpaque, type ToolDefinition } from '../protocol/tool';
import type { Database, DefinitionRow } from '../store/database';
import { createTurns } from '../store/turns';
import type { CallStore } from './calls/store';
import type { Documents } from './gates/documents';
import type { GateDocument } from './gates/gate';
import { atTool } from './gates/identity';
import { analyze, type KnownTool } from './gates/known-tool';

export type Pins = ReturnType<typeof createPins>;

/** Only a definition with a secret is changed: the rest must keep their digests. */
function definitionRow(origin: string, { definition, digest, scan, risk }: KnownTool): DefinitionRow {
  const row = { digest, origin, definition, ...(isJudged(risk) && { risk }) };
  if (!scan.signals.some(({ type }) => type === 'definition.secret')) return row;
  return { ...row, definition: redact(definition).value as ToolDefinition, redacted: true };
}

function standing(pin: Pin, tool: KnownTool): KnownTool['pin'] {
  return { ...departure(pin, tool.profile), previous: pin.latest === tool.digest ? pin.previous : pin.latest };
}

/** Remembers each tool by origin and name, and logs its first appearance and its changes. */
export function createPins(db: Database, log: Log, calls: CallStore, documents: Documents) {
  /** By origin: two of its tabs would otherwise both see a tool as new. */
  const turns = createTurns();
  const inTurn = <T>(origin: string, work: () => Promise<T>) => turns(work, origin);

  /** Each tool of that origin that has been analyzed so far, with its gate. */
  async function knownAt(isThere: (origin: string) => boolean) {
    const here = documents.all().filter(({ place }) => isThere(place.origin));
    const found = here.flatMap(({ gate, tools }) =>
      [...tools.values()].flatMap(({ known }) => known?.then((tool) => ({ gate, tool })) ?? []),
    );
    return Promise.all(found);
  }

  function voidGrants(origin: string, { definition, profile }: KnownTool): Promise<unknown> {
    return calls.ask(({ grants }) => {
      // A grant from under another analyzer cannot be compared by risk, and the pin says that the tool has changed.
      const differs = (given: Profile) =>
        given.analyzer !== profile.analyzer || materialChanges(given, profile).length > 0;
      const isVoid = ({ tool, operations, profile: given }: Grant) =>
        tool === definition.name ? differs(given) : operations?.includes(definition.name);
      const ids = [...grants.values()].filter((grant) => grant.origin === origin && isVoid(grant)).map(({ id }) => id);
      return { type: 'grants_ended', ids, change: 'voided' };
    });
  }

  /** Judges a pin's versions anew where an earlier analyzer judged them. That is no event, since the site did nothing. */
  async function upgraded(pin: Pin, tool: KnownTool): Promise<Pin> {
    const seen = { digest: tool.digest, profile: tool.profile };
    const outdated = isJudged(tool.risk) ? outdatedVersions(pin, seen) : [];
    if (!outdated.length) return pin;
    const others = outdated.filter(({ digest }) => digest !== seen.digest);
    const rejudged = new Map<string, Profile>();
    for (const row of await db.definitions.bulkGet(others.map(({ digest }) => [digest, pin.origin]))) {
      // A redacted definition is not the one that was accepted.
      if (row && !row.redacted) rejudged.set(row.digest, (await analyze(row.definition, row.digest, row.risk)).profile);
    }
    const after = pinAfterUpgrade(pin, seen, rejudged);
    await db.pins.put(after);
    return after;
  }

  async function pinOne(document: GateDocument, tool: KnownTool, found?: Pin, row?: DefinitionRow) {
    const { origin } = document.place;
    const before = found && (await upgraded(found, tool));
    const { name } = tool.definition;
    const pin = pinAfterSeeing(before, origin, name, { digest: tool.digest, profile: tool.profile });
    const { changes } = departure(pin, tool.profile);
    // A site that words one tool differently on each page would otherwise log a change at every step.
    if (!row || !before || (pin !== before && changes.length)) {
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
    } else if (isJudged(tool.risk) && row.risk?.version !== tool.risk.version) {
      await db.definitions.update([row.digest, origin], { risk: tool.risk });
    }
    if (changes.length) await voidGrants(origin, tool);
    tool.pin = standing(pin, tool);
  }

  return {
    pin(document: GateDocument, unpinned: KnownTool[]): Promise<unknown> {
      const { origin } = document.place;
      return inTurn(origin, async () => {
        // After a waking, the listing and the first call both ask for the same tool.
        const tools = unpinned.filter(({ pin }) => !pin);
        if (!tools.length) return;
        const [pins, stored] = await Promise.all([
          db.pins.bulkGet(tools.map(({ definition }) => [origin, definition.name])),
          db.definitions.bulkGet(tools.map(({ digest }) => [digest, origin])),
        ]);
        await Promise.all(tools.map((tool, index) => pinOne(document, tool, pins[index], stored[index])));
      });
    },

    /** The person has approved a call to this changed tool, having been shown the change. */
    accept(origin: string, name: string, version: Version): Promise<void> {
      return inTurn(origin, async () => {
        const before = await db.pins.get([origin, name]);
        if (!before || !departure(before, version.profile).changes.length) return;
        const pin = pinAfterApproving(before, version);
        await db.pins.put(pin);
        for (const { gate, tool } of await knownAt((other) => other === origin)) {
          if (tool.definition.name !== name) continue;
          tool.pin = standing(pin, tool);
          documents.changed(gate);
        }
      });
    },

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
      for (const { tool } of await knownAt((origin) => siteOf(origin) === site)) tool.pin = undefined;
    },
  };
}
