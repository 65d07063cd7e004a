import type { Labels } from '../../protocol/forwarding';
import { isDeeperThan } from '../../protocol/json';
import type { Database, DefinitionRow } from '../../store/database';
import type { RulesetRow } from '../../store/rulesets';
import { EMPTY_HEAD, type Head } from '../format/chain';
import type { AuditEvent } from '../format/event';
import { isOfSite } from '../format/event-sites';
import { csvExport } from '../format/export-csv';
import { DEEPEST } from '../format/export-format';
import { jsonExport } from '../format/export-json';
import type { Block } from './block';
import { cutsOf } from './cuts';
import { eventsOfBlock } from './events';
import type { Filter } from './filter';
import { installKey } from './install-key';
import { overviewer } from './overview';
import { withRemovalLock } from './removal-lock';

export type ExportOptions = {
  format?: 'json' | 'csv';
  /** The whole log if empty. */
  scope?: Pick<Filter, 'site' | 'from' | 'to'>;
  labels?: Labels;
  /** From 0 to 1. */
  onProgress?(share: number): void;
  signal?: AbortSignal;
};

const TYPES = { json: 'application/json', csv: 'text/csv' };

/** Each piece goes straight to a Blob, which the browser holds outside this page's memory and pages to disk. */
export function exportLog(db: Database, options: ExportOptions = {}): Promise<Blob> {
  const { format = 'json', signal } = options;
  return withRemovalLock({ mode: 'shared', signal }, async () => {
    const head = (await db.events.toCollection().last()) ?? EMPTY_HEAD;
    const isInFile = inFile(head, options);
    const events = eventsInScope(db, isInFile, options);
    const parts: Blob[] = [];
    for await (const piece of format === 'csv'
      ? csvExport(events, (batch) => cutsOf(db, batch, isInFile))
      : await jsonPieces(db, head, events, options)) {
      signal?.throwIfAborted();
      parts.push(new Blob([piece]));
    }
    return new Blob(parts, { type: TYPES[format] });
  });
}

async function jsonPieces(
  db: Database,
  head: Head,
  events: AsyncIterable<AuditEvent[]>,
  { scope, labels }: ExportOptions,
) {
  const iso = (time?: number) => (time === undefined ? undefined : new Date(time).toISOString());
  return jsonExport({
    key: await installKey(db),
    head,
    scope: { site: scope?.site || undefined, from: iso(scope?.from), to: iso(scope?.to) },
    labels,
    time: Date.now(),
    events,
    checkpoints: (seqs) => db.checkpoints.bulkGet(seqs),
    rulesets: async (versions) => (await db.rulesets.bulkGet(versions)).map((row) => row && rulesetItem(row)),
    definitions: async (keys) => (await db.definitions.bulkGet(keys)).map((row) => row && definitionItem(row)),
  });
}

export function rulesetItem(row: RulesetRow): object {
  return 'ruleset' in row ? { version: row.version, ruleset: row.ruleset } : { version: row.version, error: row.error };
}

/** A page must not be able to spoil every export with one definition that no verifier will read. */
export function definitionItem({ digest, origin, definition, redacted }: DefinitionRow): object | undefined {
  return isDeeperThan(definition, DEEPEST - 1) ? undefined : { digest, origin, definition, redacted };
}

/** Passkey events are in every scope, because assertions are checked against them. */
function inFile(head: Head, { scope = {} }: ExportOptions): (event: AuditEvent) => boolean {
  const { site, from = -Infinity, to = Infinity } = scope;
  return (event) => {
    const time = Date.parse(event.time);
    const isInScope = event.kind === 'passkey' || (time >= from && time < to && (!site || isOfSite(event, site)));
    return isInScope && event.seq <= head.seq;
  };
}

async function* eventsInScope(
  db: Database,
  isInFile: (event: AuditEvent) => boolean,
  { scope = {}, onProgress }: ExportOptions,
) {
  const { site, from = -Infinity, to = Infinity } = scope;
  const blocks = (await overviewer(db)()).blocks.filter(
    (block) =>
      block.hasPasskey || (block.latest >= from && block.earliest < to && (!site || block.names.includes(site))),
  );
  const read = (block?: Block) => (block ? eventsOfBlock(db, block.index) : []);
  let events = await read(blocks[0]);
  for (let done = 0; done < blocks.length; done++) {
    // The next block is read while this one is written.
    const next = read(blocks[done + 1]);
    yield events.filter(isInFile);
    onProgress?.((done + 1) / blocks.length);
    events = await next;
  }
}
