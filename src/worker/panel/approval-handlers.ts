import { claimable } from '../../approvals/claim';
import { eventFields, type Request } from '../../approvals/request';
import { digestOf } from '../../protocol/digest';
import { isOpaque } from '../../protocol/tool';
import { rulingNow } from '../calls/recheck';
import { CommandError, type Handlers } from '../commands';
import type { Core } from '../core';

export function needsPasskey(core: Core, request: Request): boolean {
  const enrolment = core.passkey.enrolment();
  return !!enrolment && (enrolment.everyApproval || rulingNow(core, request).needsPasskey);
}

/** The person's own rule waits for a passkey to be enrolled. An admin's does not. */
function demandsEnrolment(core: Core, request: Request): boolean {
  return (
    !core.passkey.enrolment() &&
    rulingNow(core, request).matched.some(({ managed, rule, verdict }) => managed && rule.passkey && verdict === 'ask')
  );
}

export function approvalHandlers(core: Core): Handlers<'approve' | 'reject' | 'undo' | 'give_grant' | 'revoke_grant'> {
  const { book, desk, grants } = core;

  return {
    async approve({ requests: choices, grant: terms }, confirm) {
      await core.passkey.refresh();
      const requests = claimable(book, choices, Date.now());
      const [first] = requests;
      if (terms && (!first || requests.length > 1 || !rulingNow(core, first).grantable)) {
        throw new CommandError(
          'not_grantable',
          'This call asks for more than its risk class, so no grant can answer it.',
        );
      }
      if (requests.some((request) => demandsEnrolment(core, request))) {
        throw new CommandError(
          'no_passkey',
          'Your organisation wants a passkey for this call. Enrol one under Rules first.',
        );
      }
      const subjects = [...choices.map(({ digest }) => digest), ...(terms ? [digestOf(terms)] : [])];
      const assertion =
        terms || requests.some((request) => needsPasskey(core, request)) ? await confirm(subjects) : undefined;
      await desk.approve(choices, core.rulebook.policy().own.version, assertion, terms);
    },

    reject: ({ ids, choice }) => desk.reject(ids, choice),

    async undo({ id }) {
      const request = book.get(id);
      if (request?.undo !== 'offered') throw new CommandError('no_undo', 'This can no longer be undone.');
      const event = { kind: 'undo', ...eventFields(request) } as const;
      const claimed = book.update(id, { undo: 'running' });
      await Promise.all([claimed, book.record(id, { ...event, status: 'STARTED' })]).catch((error) => {
        book.update(id, { undo: 'offered' });
        throw error;
      });
      const document = await core.documents.reach(request.tabId, request.internals.documentId);
      desk.stale(({ tabId }) => tabId === request.tabId, 'other_call_ran');
      const isDone = !!(await document?.ask({ do: 'undo', ticket: request.internals.ticket }));
      book.update(id, { undo: isDone ? 'done' : 'failed' });
      await book.record(id, { ...event, status: isDone ? 'EXECUTED' : 'FAILED' });
    },

    /** Bound to the version of the tool that the person accepted last. */
    async give_grant({ origin, topOrigin, tool, terms }, confirm) {
      const profile = (await core.db.pins.get([origin, tool]))?.accepted.at(-1)?.profile;
      if (!profile || isOpaque(topOrigin) || terms.thisTab)
        throw new CommandError('not_grantable', 'Hatchway cannot give a grant for this tool.');
      await grants.give({ origin, topOrigin, tool, terms, profile }, await confirm());
    },

    revoke_grant: ({ id }) => grants.revoke(id),
  };
}
