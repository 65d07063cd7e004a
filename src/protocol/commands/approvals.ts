import { z } from 'zod';
import { grantTermsSchema, trustTermsSchema } from '../grant';
import { LIMITS } from '../limits';
import { REJECTION_CHOICES } from '../statuses';

const id = z.string().max(100);
const origin = z.string().max(500);

export const approvalCommands = [
  /** Several requests make a plan: they must be of one tab, and run in this order. A grant or trust goes with one request. */
  z.strictObject({
    type: z.literal('approve'),
    requests: z
      .array(z.strictObject({ id, digest: id }))
      .min(1)
      .max(LIMITS.pendingPerSite),
    grant: grantTermsSchema.optional(),
    trust: trustTermsSchema.optional(),
  }),
  z.strictObject({
    type: z.literal('reject'),
    ids: z.array(id).min(1),
    choice: z.enum(REJECTION_CHOICES).optional(),
    note: z.string().trim().min(1).max(LIMITS.note).optional(),
  }),
  /** Puts a new call in the request's place, with these values at these paths of its input. */
  z.strictObject({
    type: z.literal('correct'),
    id,
    edits: z
      .array(
        z.strictObject({ path: z.string().startsWith('/'), value: z.union([z.string(), z.number(), z.boolean()]) }),
      )
      .min(1),
  }),
  z.strictObject({ type: z.literal('undo'), id }),
  z.strictObject({
    type: z.literal('give_grant'),
    origin,
    topOrigin: origin,
    tool: z.string().max(128),
    operations: z.array(z.string().max(128)).max(1000).optional(),
    terms: grantTermsSchema,
  }),
  z.strictObject({ type: z.literal('revoke_grant'), id }),
  z.strictObject({ type: z.literal('revoke_trust'), id }),
  z.strictObject({ type: z.literal('set_request_life'), minutes: z.int().min(1).max(1440) }),
] as const;
