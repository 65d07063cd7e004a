// What time does to the state. All times are the computer's, which can be set back or forward at any moment.
import { expiryOf } from '../policy/grant';
import { TIMES } from '../protocol/limits';
import { type Call, isWaiting } from './call';
import type { Draft } from './draft';
import { end, forget } from './ending';
import { endOldNoes, moveHoldsBack } from './holds';
import { observed } from './running';
import { requestsIn, type State } from './state';

/** When time alone next changes a call: it expires, is given up on, or is forgotten. */
function dueAt(call: Call): number {
  if (call.kind === 'allowed') {
    if (call.state.phase === 'running') return Infinity;
    return call.state.at + (call.state.isKnown ? TIMES.repeatAfterCollection : TIMES.outcomeLife);
  }
  if (call.state.phase === 'ended') return call.state.at + TIMES.outcomeLife;
  return 'since' in call.state ? call.state.since + TIMES.longestRun : call.expiresAt;
}

function grantEnds({ grants, trusts }: State): number[] {
  return [...grants.values(), ...trusts.values()].map(expiryOf).filter(Number.isFinite);
}

const holdEnds = ({ holds }: State) => [...holds.values()].flatMap(({ noes }) => noes.map(({ until }) => until));

/** When the next tick is needed. One at the end of a grant notes that its time has come, whatever the clock says later. */
export function nextDue(state: State): number {
  return Math.min(
    ...[...state.calls.values()].map(dueAt),
    ...holdEnds(state),
    ...grantEnds(state).filter((at) => at > state.lastSeen),
  );
}

function movedBack(call: Call, ms: number): Call {
  if (call.kind === 'allowed')
    return call.state.phase === 'ended' ? { ...call, state: { ...call.state, at: call.state.at - ms } } : call;
  const { state } = call;
  const moved = { ...call, expiresAt: call.expiresAt - ms };
  if ('since' in state) return { ...moved, state: { ...state, since: state.since - ms } };
  if (state.phase !== 'ended') return moved;
  const collected = state.collected && { ...state.collected, at: state.collected.at - ms };
  return { ...moved, state: { ...state, at: state.at - ms, collected } };
}

/** The clock was set back. Every time limit moves with it, so that none lasts longer and nothing that ended comes back. */
function followClock(draft: Draft, ms: number): void {
  for (const call of draft.calls()) draft.put(movedBack(call, ms));
  for (const [id, grant] of draft.state.grants)
    if (grant.terms.minutes) draft.set('grants', id, { ...grant, givenAt: grant.givenAt - ms });
  for (const [id, trust] of draft.state.trusts)
    if (trust.terms.minutes) draft.set('trusts', id, { ...trust, givenAt: trust.givenAt - ms });
  moveHoldsBack(draft, ms);
  for (const [key, tally] of draft.state.tallies)
    draft.set('tallies', key, { ...tally, times: tally.times.map((time) => time - ms) });
  draft.effects.push({ do: 'shorten_pauses', ms });
}

export function tick(draft: Draft): void {
  const { now } = draft;
  if (now < draft.state.lastSeen) followClock(draft, draft.state.lastSeen - now);
  if (now !== draft.state.lastSeen) draft.state = { ...draft.state, lastSeen: now };
  for (const call of draft.calls()) {
    if (dueAt(call) > now) continue;
    if (call.state.phase === 'ended') forget(draft, call);
    else if (call.state.phase === 'observing') observed(draft, { seq: call.seq });
    else end(draft, call, isWaiting(call) ? { status: 'EXPIRED' } : { status: 'OUTCOME_UNKNOWN', cause: 'no_answer' });
  }
  endOldNoes(draft);
  draft.deleteWhere('trusts', (trust) => expiryOf(trust) <= now);
  draft.deleteWhere('tallies', ({ periodMs, times }) => (times.at(-1) ?? 0) <= now - periodMs);
}

/** Without any, what the clock last said need not be stored. */
export function hasTimeLimits(state: State): boolean {
  return requestsIn(state).length + grantEnds(state).length + state.tallies.size + state.holds.size > 0;
}
