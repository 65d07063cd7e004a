import { compilePolicy, type Policy } from '../../policy/policy';
import type { Versioned } from '../../policy/ruleset';
import type { Assertion } from '../../protocol/assertion';
import type { Log } from '../../store/log/writer';
import { type InForce, type PublishCause, puttingInForce } from '../../store/rulesets';
import type { Host } from './host';
import { updateMirror } from './mirror';

const RETRY_MS = 5000;

/** Holds the policy in force. Each change is stored in one transaction with its event. Changes must not overlap. */
export function keepPolicy(first: InForce, log: Pick<Log, 'append'>, host: Host, now: () => number) {
  const listeners = new Set<(policy: Policy) => void>();
  let inForce = first;
  let policy = compilePolicy(first);
  let storedManaged = { text: first.managedText, version: first.managed?.version };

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
  async function setManaged(text: string | undefined, retry: () => void): Promise<void> {
    if (text === inForce.managedText && text === storedManaged.text) return;
    const managed = text === undefined ? undefined : (await import('./parsing')).parseManaged(text);
    const next = { own: inForce.own, managed, managedText: text };
    const previous = storedManaged.version && { previous: storedManaged.version };
    const draft = managed
      ? ({ kind: 'ruleset', ruleset: managed.version, ...previous, cause: 'managed' } as const)
      : ({ kind: 'setting', name: 'managed_ruleset', value: null } as const);
    try {
      await log.append(draft, { durable: true, alongside: puttingInForce(next, managed) });
      storedManaged = { text, version: managed?.version };
    } catch {
      setTimeout(retry, RETRY_MS);
    }
    await apply(next);
  }

  return {
    policy: () => policy,
    onChange: (listener: (policy: Policy) => void) => void listeners.add(listener),
    mirror,
    setOwn,
    setManaged,
  };
}
