// Giving, using and ending grants and trusts. Whether one answers a call is in `policy/grant.ts`.
import { redactText } from '../analyzers/redact';
import { afterUse, type Grant, type GrantUse } from '../policy/grant';
import { redactedTerms } from '../policy/grant-secrets';
import type { Assertion } from '../protocol/assertion';
import type { Trust } from '../protocol/grant';
import type { AllowedCall, NewGrant, Promised } from './call';
import type { Draft } from './draft';

function eventOf({ id, origin, topOrigin, tool }: NewGrant, change: 'given' | 'revoked' | 'voided') {
  return { kind: 'grant', id, origin, top_origin: topOrigin, tool, change } as const;
}

function trustEventOf({ id, origin, from, to, terms }: Omit<Trust, 'givenAt'>, change: 'given' | 'revoked') {
  return { kind: 'trust', id, origin, top_origin: origin, from, to, change, ...terms } as const;
}

function giveGrant(draft: Draft, grant: NewGrant, assertion?: Assertion): void {
  const operations = grant.operations?.length ? grant.operations.map((name) => redactText(name)) : undefined;
  draft.log({ ...eventOf(grant, 'given'), operations, terms: redactedTerms(grant), assertion }, true);
  draft.set('grants', grant.id, { ...grant, givenAt: draft.now, used: 0, spent: 0 });
}

export function give(draft: Draft, { grant, trusts = [], assertion }: Promised): void {
  if (grant) giveGrant(draft, grant, assertion);
  for (const trust of trusts) {
    draft.log({ ...trustEventOf(trust, 'given'), assertion }, true);
    draft.set('trusts', trust.id, { ...trust, givenAt: draft.now });
  }
}

export function revokeTrust(draft: Draft, id: string): void {
  const trust = draft.state.trusts.get(id);
  if (trust) draft.log(trustEventOf(trust, 'revoked'), true);
  draft.set('trusts', id);
}

export function endGrants(draft: Draft, ids: string[], change: 'revoked' | 'voided'): void {
  for (const id of ids) {
    const grant = draft.state.grants.get(id);
    if (grant) draft.log(eventOf(grant, change), true);
    draft.set('grants', id);
  }
}

function update(draft: Draft, { grantUse }: AllowedCall, change: (grant: Grant, use: GrantUse) => Grant): void {
  const grant = grantUse && draft.state.grants.get(grantUse.id);
  if (grant) draft.set('grants', grant.id, change(grant, grantUse));
}

/** A use is counted with the verdict, so that racing calls cannot share one, and given back if the call never starts. */
export function countUse(draft: Draft, call: AllowedCall, sign: 1 | -1): void {
  update(draft, call, (grant, use) => afterUse(grant, use, sign));
}

/** The use stays counted: only the site says that nothing happened. */
export function countRefusal(draft: Draft, call: AllowedCall): void {
  update(draft, call, (grant) => ({ ...grant, refused: (grant.refused ?? 0) + 1 }));
}
