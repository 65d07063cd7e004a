import { canonical } from '../../protocol/canonical';
import { digestOf } from '../../protocol/digest';
import type { Labels } from '../../protocol/forwarding';
import type { Head } from './chain';
import { EventTrail, ListDigest } from './digests';
import type { AuditEvent } from './event';
import { FORMAT, type Front, type ListName, type Scope, VERSION } from './export-format';
import { type DefinitionKey, definitionsNamedBy, rulesetsNamedBy } from './names';
import { CHECKPOINT_EVERY, fingerprintOf, type SigningKey, sign, signCheckpoint } from './signing';
import { visible } from './visible';

/** Each look-up gives `undefined` for what is not stored. */
export type ExportSource = {
  key: SigningKey;
  head: Head;
  scope: Scope;
  labels?: Labels;
  time: number;
  events: AsyncIterable<AuditEvent[]>;
  checkpoints(seqs: number[]): Promise<unknown[]>;
  rulesets(versions: string[]): Promise<unknown[]>;
  definitions(keys: DefinitionKey[]): Promise<unknown[]>;
};

/** A definition can be 256 kB, and a ruleset 2 MB. */
const ITEMS_PER_READ = 64;

/** The text of an export in pieces, with one event on each line. */
export async function* jsonExport(source: ExportSource): AsyncGenerator<string> {
  const { key } = source;
  const front: Front = {
    format: FORMAT,
    version: VERSION,
    exported: new Date(source.time).toISOString(),
    scope: source.scope,
    ...(Object.values(source.labels ?? {}).some(Boolean) && { labels: source.labels }),
    key: { algorithm: 'Ed25519', public_key: key.publicKey, fingerprint: fingerprintOf(key.publicKey) },
    head: await signCheckpoint(key, source.head),
  };
  const digests = Object.fromEntries(Object.entries(front).map(([name, value]) => [name, digestOf(value)]));
  yield `${visible(JSON.stringify(front)).slice(0, -1)},\n"events":[`;

  const trail = new EventTrail();
  const checkpoints: number[] = [];
  const rulesets = new Set<string>();
  const definitions = new Map<string, DefinitionKey>();
  for await (const batch of source.events) {
    yield batch
      .map((event) => {
        trail.add(event);
        if (event.seq % CHECKPOINT_EVERY === 0) checkpoints.push(event.seq);
        for (const version of rulesetsNamedBy(event)) rulesets.add(version);
        for (const named of definitionsNamedBy(event)) definitions.set(named.join(' '), named);
        return `${trail.count > 1 ? ',' : ''}\n${visible(JSON.stringify(event))}`;
      })
      .join('');
  }
  digests.events = trail.digest();
  yield '\n]';

  async function* list<Key>(name: ListName, keys: Key[], read: (keys: Key[]) => Promise<unknown[]>) {
    const digest = new ListDigest();
    let count = 0;
    yield `,\n"${name}":[`;
    for (let at = 0; at < keys.length; at += ITEMS_PER_READ) {
      const texts = (await read(keys.slice(at, at + ITEMS_PER_READ))).filter(Boolean).map(canonical);
      for (const text of texts) digest.add(text);
      yield texts.map((text) => `${count++ > 0 ? ',' : ''}\n${visible(text)}`).join('');
    }
    digests[name] = digest.digest();
    yield ']';
  }
  yield* list('gaps', trail.gaps(source.head.seq), async (gaps) => gaps);
  yield* list('checkpoints', checkpoints, source.checkpoints);
  yield* list('rulesets', [...rulesets], source.rulesets);
  yield* list('definitions', [...definitions.values()], source.definitions);

  const seal = { count: trail.count, marks: trail.marks(), digests };
  yield `,\n"seal":${JSON.stringify({ ...seal, signature: await sign(key, 'hatchway-seal', seal) })}}\n`;
}
