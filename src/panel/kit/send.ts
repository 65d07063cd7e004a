// How a view asks the worker for anything. Neither function throws.
import type { Command } from '../../protocol/panel-commands';
import type { Reply } from '../../protocol/panel-state';
import { request } from './connection';
import { t } from './text';
import { toast } from './toast';
import { signChallenge } from './webauthn';

/** Sends a command, with the passkey if the worker wants it. The caller shows a failure, such as beside a field. */
export async function sendQuietly(command: Command): Promise<Reply> {
  const reply = await request(command);
  if (!('challenge' in reply)) return reply;
  const assertion = await signChallenge(reply.challenge).catch(() => undefined);
  return assertion
    ? request(command, assertion)
    : { ok: false, code: 'passkey_cancelled', message: t('kit_passkey_cancelled') };
}

/** Like `sendQuietly`, and shows a failure as a toast. `done` is the toast for success. */
export async function send(command: Command, done?: string): Promise<Reply> {
  const reply = await sendQuietly(command);
  if (!reply.ok) toast(reply.message, 'danger');
  else if (done) toast(done);
  return reply;
}
