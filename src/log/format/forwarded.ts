// The records of a forwarded log. Each has one of these as its body, in JSON text, which no collector rewrites.
import { z } from 'zod';
import { digestOfText } from '../../protocol/digest';
import { frontSchema, labelsSchema } from './export-format';

export const RECORD_TYPES = ['seal', 'event', 'checkpoint', 'ruleset', 'definition'] as const;
export type RecordType = (typeof RECORD_TYPES)[number];

/** What a reader needs of the attributes. The others are for searching, and nothing vouches for them. */
export const ATTRIBUTES = { type: 'hatchway.record', seq: 'hatchway.seq', install: 'service.instance.id' } as const;

const count = z.int().min(0);

/**
 * Signs one request. An event without its input no longer has its hash, and the newest events have no checkpoint yet,
 * so this is what vouches for them. One without events says that the install is still there.
 */
export const batchSealSchema = z.object({
  time: z.iso.datetime(),
  public_key: frontSchema.shape.key.shape.public_key,
  labels: labelsSchema,
  /** It has every event above `after` and up to `through` that the log still held. */
  after: count,
  through: count,
  /** The log's newest event at that time. */
  head: count,
  events: z.array(z.tuple([count, z.string()])),
  /** The digests of its rulesets and definitions. */
  others: z.array(z.string()),
  /** The events that did not match their hash in the browser's own database. */
  damaged: z.array(count),
  signature: z.string(),
});
export type BatchSeal = z.infer<typeof batchSealSchema>;

/** The first 128 bits of SHA-256, in hex. */
export const bodyDigest = (body: string) => digestOfText(body).slice(0, 32);
