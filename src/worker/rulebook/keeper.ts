import type { Log } from '../../log/store/writer';
import { compilePolicy, type Policy } from '../../policy/policy';
import type { Versioned } from '../../policy/ruleset';
import { isSameTeam, loggedTeam } from '../../policy/team-settings';
import type { Assertion } from '../../protocol/assertion';
import { NO_TEAM } from '../../protocol/team';
import { type InForce, type PublishCause, puttingInForce } from '../../store/rulesets';
import type { Host } from './host';
import type { Managed } from './managed';
import { updateMirror } from './mirror';

const RETRY_MS = 5000;

/** Holds the policy in force. Each change is stored in one transaction with its event. Changes must not overlap. */
export function keepPolicy(first: InForce, log: Pick<Log, 'append'>, host: Host, now: () => number) {
  const listeners = new Set<(policy: Policy) => void>();
  let inForce = first;
  let policy = compilePolicy(first);
  /** As of the last change of the admin's policy that reached the log. */
  let stored = first;

  async function apply(next: InForce): Promise<void> {
    inForce = next;
    policy = compilePolicy(next);
    for (const listener of listeners) queueMicrotask(() => listener(policy));
    await mirror();
  }

  /** The change itself is safe in the database, and every start of the worker tries the mirror again. */
  function mirror(): Promise<void> {
    return updateMirror(host, inForce).catch(console.error);
  }

  async function setOwn(own: Versioned, cause: PublishCause, assertion?: Assertion): Promise<void> {
    const { version } = own;
    const previous = inForce.own.version;
    if (version === previous) return;
    const next = { ...inForce, own };
    const alongside = puttingInForce(next, own, { version, previous, time: now(), cause });
    const confirmed = assertion && { assertion };
    await log.append(
      { kind: 'ruleset', ruleset: version, previous, cause, ...confirmed },
      { durable: true, alongside },
    );
    await apply(next);
  }

  /** An admin's policy holds even while it cannot be stored. Then `retry` is called a little later. */
  async function setManaged({ managedText, team = NO_TEAM }: Managed, retry: () => void): Promise<void> {
    const isSame = (other: InForce) => other.managedText === managedText && isSameTeam(other.team, team);
    if (isSame(inForce) && isSame(stored)) return;
    const isRuled = managedText !== undefined || team.error !== undefined;
    const managed = isRuled ? (await import('./parsing')).parseManaged(managedText, team.error) : undefined;
    const next = { own: inForce.own, managed, managedText, team };
    const previous = stored.managed && { previous: stored.managed.version };
    const settings = { kind: 'setting', name: 'managed_settings', value: loggedTeam(team) } as const;
    const rules = managed
      ? ({ kind: 'ruleset', ruleset: managed.version, ...previous, cause: 'managed' } as const)
      : ({ kind: 'setting', name: 'managed_ruleset', value: null } as const);
    const isTeamNew = !isSameTeam(stored.team, team);
    const areRulesNew = !isTeamNew || managed?.version !== stored.managed?.version;
    try {
      // The policy is stored with the last event, so a stop between the two can repeat the first but lose neither.
      if (isTeamNew && areRulesNew) await log.append(settings);
      await log.append(areRulesNew ? rules : settings, { durable: true, alongside: puttingInForce(next, managed) });
      stored = next;
    } catch {
      setTimeout(retry, RETRY_MS);
    }
    await apply(next);
  }

  return {
    policy: () => policy,
    team: () => inForce.team ?? NO_TEAM,
    onChange: (listener: (policy: Policy) => void) => void listeners.add(listener),
    mirror,
    setOwn,
    setManaged,
  };
}
