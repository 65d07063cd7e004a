import { claimed } from '../../calls/approving';
import { canUndo, type NewGrant, type Request } from '../../calls/call';
import type { CallEvent, Reply } from '../../calls/events';
import { requestsIn, requestsOf, type State } from '../../calls/state';
import { redactedTerms, secretPathsOf } from '../../policy/grant-secrets';
import { carriedBy } from '../../policy/trust';
import { digestOf } from '../../protocol/digest';
import type { GrantTerms, TrustTerms } from '../../protocol/grant';
import { siteOf } from '../../protocol/site';
import { isOpaque } from '../../protocol/tool';
import { rulingNow } from '../calls/assess';
import { correct } from '../calls/correction';
import { CommandError, type Handlers } from '../commands';
import type { Core } from '../core';

/** The command replies by then, and the receipt goes on saying that the undo is under way. */
const UNDO_MS = 10_000;

const rulingOn = (core: Core, request: Request) => rulingNow(core, core.calls.state(), Date.now(), request);

export function needsPasskey(core: Core, request: Request): boolean {
  if (core.rulebook.team().isPasskeyRequired) return true;
  const enrolment = core.passkey.enrolment();
  return !!enrolment && (enrolment.everyApproval || rulingOn(core, request).needsPasskey);
}

/** The person's own rule waits for a passkey to be enrolled. An admin's does not. */
function demandsEnrolment(core: Core, request: Request): boolean {
  return (
    !core.passkey.enrolment() &&
    rulingOn(core, request).matched.some(({ managed, rule, verdict }) => managed && rule.passkey && verdict === 'ask')
  );
}

function grantOn({ session }: Core, { page, profile, input, why }: Request, terms: GrantTerms): NewGrant {
  const { tool, operations, input: held = input } = why.grantFor;
  const { origin, topOrigin } = page.place;
  return {
    ...{ id: crypto.randomUUID(), origin, topOrigin, tool, operations, profile, terms },
    tab: terms.thisTab && session.tabKey(page.tabId),
    secretPaths: secretPathsOf(terms, held),
  };
}

function trustsOn({ page: { place }, why }: Request, terms: TrustTerms) {
  return why.trustable.map((from) => ({
    id: crypto.randomUUID(),
    from,
    to: siteOf(place.origin),
    origin: place.origin,
    terms,
  }));
}

/** By the rules in force. Data from another site stands in a grant's way only until it is trusted. */
function offersOn(core: Core, request: Request): { grant: boolean; trust: boolean } {
  const ruling = rulingOn(core, request);
  const carried = carriedBy(ruling, request.facts.scans, request.page.place, []);
  return { grant: ruling.grantable || carried?.rest === 'grantable', trust: !!carried };
}

function throwIfRefused(reply: Reply | undefined): void {
  if (reply?.is === 'refused') throw new CommandError(reply.code, reply.message);
}

type Commands =
  'approve' | 'reject' | 'correct' | 'undo' | 'give_grant' | 'revoke_grant' | 'revoke_trust' | 'set_request_life';

export function approvalHandlers(core: Core): Handlers<Commands> {
  const { calls } = core;
  const carryOut = (event: CallEvent) => calls.ask(event).then(throwIfRefused);
  const requestWith = (id: string) => requestsIn(calls.state()).find((request) => request.id === id);

  return {
    async approve({ requests: claims, grant: terms, trust }, confirm) {
      await core.passkey.refresh();
      // Checked here so that no passkey is asked for in vain, and again when the approval is taken.
      const requests = claimed(calls.state(), claims);
      if (!Array.isArray(requests)) return throwIfRefused(requests);
      const [first] = requests;
      const offers = first && requests.length === 1 ? offersOn(core, first) : undefined;
      if (trust && !offers?.trust)
        throw new CommandError('not_grantable', 'No trust between sites can answer this call.');
      if (terms && (!offers?.grant || (terms.agent && terms.agent !== first?.page.place.agent))) {
        throw new CommandError(
          'not_grantable',
          'This call asks for more than its risk class, so no grant can answer it.',
        );
      }
      if (requests.some((request) => demandsEnrolment(core, request))) {
        throw new CommandError(
          'no_passkey',
          'Your organisation wants a passkey for this call. Enrol one under Approvals first.',
        );
      }
      const grant = terms && first && grantOn(core, first, terms);
      const trusts = trust && first && trustsOn(first, trust);
      // The subjects go into the log, where the digest of a PIN could be found by trying.
      const given = [
        grant && redactedTerms(grant),
        ...(trusts ?? []).map(({ from, to, terms }) => ({ from, to, terms })),
      ];
      const subjects = [...claims.map(({ digest }) => digest), ...given.filter(Boolean).map(digestOf)];
      const assertion =
        terms || trust || requests.some((request) => needsPasskey(core, request)) ? await confirm(subjects) : undefined;
      const ruleset = core.rulebook.policy().own.version;
      await carryOut({
        type: 'approved',
        claims,
        ruleset,
        assertion,
        promised: (grant || trusts) && { grant, trusts, assertion },
      });
    },

    async reject({ ids, choice, note }) {
      await carryOut({ type: 'rejected', ids, choice, note }).catch((error) => {
        // A no holds, also where the log cannot take it yet.
        if (!(error instanceof CommandError)) calls.tell({ type: 'rejected', ids, choice, note });
        throw error;
      });
    },

    correct: ({ id, edits }) => correct(core, requestWith(id), edits).then(throwIfRefused),

    set_request_life: ({ minutes }) => core.preferences.change('requestMinutes', minutes),

    revoke_trust: ({ id }) => carryOut({ type: 'trust_revoked', id }),

    /** It changes the site as its call did, so it needs the passkey if that did. */
    async undo({ id }, confirm) {
      await core.passkey.refresh();
      const request = requestWith(id);
      const assertion = request && canUndo(request) && needsPasskey(core, request) ? await confirm() : undefined;
      await carryOut({ type: 'undo_asked', id, assertion });
      const isOver = (state: State) =>
        requestsOf(state, id).every((step) => !('undo' in step.state) || step.state.undo !== 'running');
      await calls.until(isOver, UNDO_MS);
    },

    /** Bound to the version of the tool that the person accepted last. */
    async give_grant({ origin, topOrigin, tool, operations = [], terms }, confirm) {
      const profile = (await core.db.pins.get([origin, tool]))?.accepted.at(-1)?.profile;
      if (!profile || isOpaque(topOrigin) || terms.thisTab)
        throw new CommandError('not_grantable', 'Hatchway cannot give a grant for this tool.');
      const grant = { id: crypto.randomUUID(), origin, topOrigin, tool, operations, terms, profile };
      await carryOut({ type: 'grant_given', grant, assertion: await confirm() });
    },

    async revoke_grant({ id }) {
      if (!calls.state().grants.has(id)) throw new CommandError('no_such_grant', 'That grant has already ended.');
      await carryOut({ type: 'grants_ended', ids: [id], change: 'revoked' });
    },
  };
}
