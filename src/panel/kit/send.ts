// How a view asks the worker for anything. None of these throws.
import type { Command } from '../../protocol/panel-commands';
import type { Reply } from '../../protocol/panel-state';
import { subjectName } from '../approvals/subject';
import { CANCELLED, withPasskey } from '../passkey/ceremony';
import type { Purpose } from '../passkey/purpose';
import type { Signer } from '../passkey/signer';
import { request } from './connection';
import { cards } from './state';
import { toast } from './toast';

function purposeOf(command: Command): Purpose {
  if (command.type !== 'approve') return { is: command.type === 'undo' ? 'undo' : 'change' };
  const calls = command.requests
    .flatMap(({ id }) => cards.peek()?.find((card) => card.id === id) ?? [])
    .map((card) => ({ id: card.id, tool: subjectName(card), origin: card.place.origin }));
  return { is: 'approval', calls, isLasting: !!(command.grant || command.trust) };
}

/** The worker's challenge is for exactly this command, which never leaves the panel. `asked` is a reply already in hand. */
async function signed(command: Command, signer: Signer, asked?: Reply): Promise<Reply> {
  const reply = asked ?? (await request(command));
  return 'challenge' in reply ? request(command, await signer.sign(reply.challenge)) : reply;
}

function told(reply: Reply, done: string | undefined): Reply {
  if (reply.ok && done) toast(done);
  else if (!reply.ok && reply.code !== CANCELLED) toast(reply.message, 'danger');
  return reply;
}

/** Sends a command, with the passkey if the worker wants it. The caller shows a failure, such as beside a field. */
export async function sendQuietly(command: Command): Promise<Reply> {
  const reply = await request(command);
  if (!('challenge' in reply)) return reply;
  // A challenge expires, so each later try gets a new one.
  return withPasskey(purposeOf(command), (signer, place) =>
    signed(command, signer, place === 'panel' ? reply : undefined),
  );
}

/** Like `sendQuietly`, and shows a failure as a toast. `done` is the toast for success. */
export async function send(command: Command, done?: string): Promise<Reply> {
  return told(await sendQuietly(command), done);
}

/** Makes a passkey and enrols it. Each try makes its own, since one that could not sign may be at fault itself. */
export async function sendNewPasskey(done: string): Promise<Reply> {
  const enrol = async (signer: Signer) => signed({ type: 'enrol_passkey', passkey: await signer.create() }, signer);
  return told(await withPasskey({ is: 'enrolment' }, enrol), done);
}
