import { z } from 'zod';
import { grantTermsSchema } from '../grant';
import { LIMITS } from '../limits';
import { REJECTION_CHOICES } from '../statuses';

const id = z.string().max(100);
const origin = z.string().max(500);

export const approvalCommands = [
  /** Several requests make a plan: they must be of one tab, and run in this order. A grant goes with one request. */
  z.strictObject({
    type: z.literal('approve'),
    requests: z
      .array(z.strictObject({ id, digest: id }))
      .min(1)
      .max(LIMITS.pendingPerSite),
    grant: grantTermsSchema.optional(),
  }),
  z.strictObject({ type: z.literal('reject'), ids: z.array(id).min(1), choice: z.enum(REJECTION_CHOICES).optional() }),
  z.strictObject({ type: z.literal('undo'), id }),
  z.strictObject({
    type: z.literal('give_grant'),
    origin,
    topOrigin: origin,
    tool: z.string().max(128),
    terms: grantTermsSchema,
  }),
  z.strictObject({ type: z.literal('revoke_grant'), id }),
] as const;
