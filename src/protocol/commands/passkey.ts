import { z } from 'zod';
import { passkeySchema } from '../assertion';

export const passkeyCommands = [
  /** The worker answers with a challenge for the new key, so that a key that cannot sign is never enrolled. */
  z.strictObject({ type: z.literal('enrol_passkey'), passkey: passkeySchema }),
  z.strictObject({ type: z.literal('set_passkey_scope'), everyApproval: z.boolean() }),
  z.strictObject({ type: z.literal('remove_passkey') }),
] as const;
