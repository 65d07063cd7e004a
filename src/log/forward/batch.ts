// Reads the next stretch of the log, with all that it names, and seals it.
import type { Labels } from '../../protocol/forwarding';
import type { Database } from '../../store/database';
import type { Bytes } from '../format/bytes';
import { hasItsHash } from '../format/chain';
import type { AuditEvent } from '../format/event';
import { type BatchSeal, bodyDigest } from '../format/forwarded';
import { definitionsNamedBy, rulesetsNamedBy } from '../format/names';
import { CHECKPOINT_EVERY, fingerprintOf, sign } from '../format/signing';
import { forwardedEvent, type Sharing } from '../format/withholding';
import { headSeq } from '../store/events';
import { definitionItem, rulesetItem } from '../store/export';
import { installKey } from '../store/install-key';
import { type LogRecord, requestOf } from './records';

/** `known` are the names of the rulesets and definitions that the collector has. */
export type Wanted = { after: number; most: number; known: string[]; sharing: Sharing; labels: Labels; now: number };

/** `named` is `known` with those that this one adds. */
export type Batch = { request: Bytes; events: AuditEvent[]; through: number; head: number; named: string[] };

/** A batch ends with the event that takes its bodies past this. */
const MOST_CHARACTERS = 500_000;

async function attachmentsOf(db: Database, event: AuditEvent, known: Set<string>): Promise<LogRecord[]> {
  const isNew = (name: string) => !known.has(name) && known.add(name);
  const records: LogRecord[] = [];
  const add = (type: LogRecord['type'], item?: object) => item && records.push({ type, body: JSON.stringify(item) });
  for (const version of rulesetsNamedBy(event).filter(isNew)) {
    const row = await db.rulesets.get(version);
    add('ruleset', row && rulesetItem(row));
  }
  // By a digest, so that the cursor names no site that the person has erased.
  for (const key of definitionsNamedBy(event).filter((each) => isNew(bodyDigest(each.join(' '))))) {
    const row = await db.definitions.get(key);
    add('definition', row && definitionItem(row));
  }
  if (event.seq % CHECKPOINT_EVERY === 0) add('checkpoint', await db.checkpoints.get(event.seq));
  return records;
}

export async function readBatch(db: Database, { after, most, known, sharing, labels, now }: Wanted): Promise<Batch> {
  const stored = await db.events.where('seq').above(after).limit(most).toArray();
  const [key, head] = await Promise.all([installKey(db), headSeq(db)]);
  const [named, records, events]: [Set<string>, LogRecord[], AuditEvent[]] = [new Set(known), [], []];
  let room = MOST_CHARACTERS;
  for (const whole of stored) {
    const event = forwardedEvent(whole, sharing);
    const added: LogRecord[] = [
      ...(await attachmentsOf(db, whole, named)),
      { type: 'event', body: JSON.stringify(event), event },
    ];
    records.push(...added);
    events.push(whole);
    for (const { body } of added) room -= body.length;
    if (room < 0) break;
  }
  const through = events.at(-1)?.seq ?? after;
  const seal: Omit<BatchSeal, 'signature'> = {
    time: new Date(now).toISOString(),
    public_key: key.publicKey,
    ...{ labels, after, through, head },
    events: records.flatMap(({ event, body }): BatchSeal['events'] => (event ? [[event.seq, bodyDigest(body)]] : [])),
    others: records.filter(({ event, type }) => !event && type !== 'checkpoint').map(({ body }) => bodyDigest(body)),
    damaged: events.filter((event) => !hasItsHash(event)).map(({ seq }) => seq),
  };
  const body = JSON.stringify({ ...seal, signature: await sign(key, 'hatchway-batch', seal) });
  const request = requestOf([{ type: 'seal', body }, ...records], fingerprintOf(key.publicKey), labels, now);
  return { request, events, through, head, named: [...named] };
}
