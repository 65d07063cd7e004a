// What the side panel and its passkey window say to each other, on a BroadcastChannel, which only the extension's own
// origin can reach. No command travels here: the window gets a challenge, and gives a signature.
import { z } from 'zod';
import { assertionSchema, passkeySchema } from '../../protocol/assertion';
import type { Challenge } from '../../protocol/panel-state';
import type { Purpose } from './purpose';

/** With no `challenge`, the window is to make a passkey. */
export type Job = { purpose: Purpose; challenge?: Challenge };

export const fromWindowSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('ready') }),
  z.strictObject({ type: z.literal('created'), passkey: passkeySchema }),
  z.strictObject({ type: z.literal('signed'), assertion: assertionSchema }),
]);
export type FromWindow = z.infer<typeof fromWindowSchema>;

/** Names the channel, and the lock that the panel holds for as long as it wants the window. */
export const lineName = (id: string) => `passkey-window ${id}`;
