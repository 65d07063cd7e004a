// Verifies all that has come from one install.
import type { Labels } from '../../../protocol/forwarding';
import { parseJson } from '../../../protocol/json';
import type { AuditEvent } from '../event';
import { ITEM_SCHEMAS, type Item } from '../export-format';
import type { RecordType } from '../forwarded';
import { PasskeyCheck } from '../verify/passkey-check';
import type { Intact } from '../verify/verify-export';
import { Claims } from './claims';
import { type Finding, Findings, isFault } from './findings';
import { type Copy, Merge } from './merge';

export type Holdings = {
  fingerprint: string;
  /** Those that are intact. */
  exports: Intact[];
  copiesOf(type: Exclude<RecordType, 'event'>): Iterable<Copy>;
  /** By rising seq. */
  events(): Iterable<[seq: number, copies: Copy[]]>;
};

export type InstallReview = {
  fingerprint: string;
  labels: Labels;
  intact: boolean;
  events: number;
  duplicates: number;
  /** Absent if nothing that it signed has come. */
  last_heard?: string;
  findings: Finding[];
};

/** Gets the rulesets, and gives what takes the events, in order. Both are only those that the install has vouched for. */
export type Reader = (fingerprint: string, rulesets: Item<'rulesets'>[]) => (event: AuditEvent) => void;

async function claimsOf(holdings: Holdings, findings: Findings) {
  const claims = new Claims(holdings.fingerprint, findings);
  for (const exported of holdings.exports) claims.addExport(exported);
  for (const { body } of holdings.copiesOf('seal')) await claims.addSeal(body);
  for (const { body } of holdings.copiesOf('checkpoint')) await claims.addCheckpoint(body);
  const rulesets = new Map<string, Item<'rulesets'>>();
  for (const type of ['ruleset', 'definition'] as const) {
    for (const { body, isExported } of holdings.copiesOf(type)) {
      const isSound = isExported || claims.hasSent(body);
      if (!isSound) findings.add('edit', `A ${type} was edited, or is in no batch that this install has sealed.`);
      const item = isSound && type === 'ruleset' && ITEM_SCHEMAS.rulesets.safeParse(parseJson(body)).data;
      if (item) rulesets.set(item.version, item);
    }
  }
  return { claims, rulesets: [...rulesets.values()] };
}

export async function reviewInstall(holdings: Holdings, reader?: Reader): Promise<InstallReview> {
  const { fingerprint } = holdings;
  const findings = new Findings();
  const { claims, rulesets } = await claimsOf(holdings, findings);
  const [merge, passkeys] = [new Merge(claims, findings), new PasskeyCheck()];
  const take = reader?.(fingerprint, rulesets);
  for (const [seq, copies] of holdings.events()) {
    const event = merge.add(seq, copies);
    if (!event) continue;
    if (event.kind === 'passkey' || 'assertion' in event) await passkeys.add([event]);
    take?.(event);
  }
  // A gap may hide the enrolment that an assertion needs.
  if (!merge.finish() && passkeys.problem) findings.add('assertion', passkeys.problem.message);
  const all = findings.all();
  const { events, duplicates } = merge;
  const heard = { labels: claims.labels, last_heard: claims.lastHeard || undefined };
  return { fingerprint, ...heard, intact: !all.some(isFault), events, duplicates, findings: all };
}
