import type { Assertion, Passkey } from '../../../protocol/assertion';
import { verifyAssertion } from '../assertion';
import type { AuditEvent } from '../event';
import { at, type Problem } from './problem';

/** Follows which passkey is enrolled, and holds each assertion against the one of its time. */
export class PasskeyCheck {
  verified = 0;
  problem: Problem | undefined;
  private enrolled: Passkey | undefined;
  /** For each nonce, the subjects that it was signed with, and those of them that no approval has used yet. */
  private readonly nonces = new Map<string, { subjects: string; unused: string[] }>();

  async add(events: AuditEvent[]): Promise<void> {
    for (const event of events) {
      const assertion = 'assertion' in event ? event.assertion : undefined;
      const fault = assertion ? await this.faultOf(event, assertion) : this.faultWithout(event);
      if (fault) this.problem ??= at(event.seq, 'assertion', fault);
      else if (assertion) this.verified++;
      if (event.kind === 'passkey') this.enrolled = event.change === 'enrolled' ? event.passkey : undefined;
    }
  }

  /** The person chooses which approvals take the passkey. Replacing or removing it always does. */
  private faultWithout({ kind }: AuditEvent): string | undefined {
    return this.enrolled && kind === 'passkey' ? 'has no assertion, though a passkey was enrolled' : undefined;
  }

  private async faultOf(event: AuditEvent, assertion: Assertion): Promise<string | undefined> {
    // A first passkey may vouch for its own enrolment.
    const passkey = this.enrolled ?? (event.kind === 'passkey' ? event.passkey : undefined);
    if (!passkey) return 'has an assertion, though no passkey was enrolled';
    const check = await verifyAssertion(assertion, passkey);
    if (!check.ok) return `has an assertion that the enrolled passkey did not make (${check.cause})`;

    const subjects = JSON.stringify(assertion.subjects);
    const nonce = this.nonces.get(assertion.nonce) ?? { subjects, unused: [...assertion.subjects] };
    this.nonces.set(assertion.nonce, nonce);
    if (nonce.subjects !== subjects) return 'has an assertion whose nonce was used before';
    if (event.kind !== 'approval') return undefined;
    if (!assertion.subjects.includes(event.digest)) return 'has an assertion for another request';
    if (!nonce.unused.includes(event.digest)) return 'has an assertion that an earlier approval used';
    nonce.unused.splice(nonce.unused.indexOf(event.digest), 1);
    return undefined;
  }
}
