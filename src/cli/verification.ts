import { isWhole, type Scope } from '../log/format/export-format';
import type { Verification } from '../log/format/verify/verify-export';
import type { Labels } from '../protocol/forwarding';
import { counted, printLines } from './terminal';

/** What a command has worked out from an export, for each way of printing it. */
type Findings = { members: object; lines: string[] };

/**
 * Prints a verification, and gives the exit code. The findings follow only if the export is intact: those of a broken
 * one would be whatever its editor wanted.
 */
export function printVerification(
  verification: Verification,
  { keys, json }: { keys: string[]; json: boolean },
  findings?: Findings,
): number {
  const shown = verification.intact ? findings : undefined;
  if (json) printLines([JSON.stringify({ ...verification, ...shown?.members })]);
  else printLines([...verificationLines(verification, keys.length > 0), ...(shown?.lines ?? [])]);
  return verification.intact ? 0 : 1;
}

export const labelText = ({ device, person }: Labels) => [device, person].filter(Boolean).join(', ');

function verificationLines(verification: Verification, isKeyKnown: boolean): string[] {
  if (!verification.intact) return [`BROKEN: ${verification.problem.message}`];
  const { events, absent, scope, head, checkpoints, assertions, fingerprint, exported, labels } = verification;
  const why = isWhole(scope) ? 'pruned or erased, as the log records' : 'out of scope, pruned or erased';
  return [
    `Intact: ${counted(events, 'event')}, exported ${exported}.`,
    `Scope:    ${scopeText(scope)}`,
    ...(labels ? [`Labels:   ${labelText(labels)}`] : []),
    ...(absent > 0 ? [`Absent:   ${absent} (${why})`] : []),
    `Head:     event ${head.seq}, ${head.hash}`,
    `Checked:  checkpoints ${checkpoints}, passkey assertions ${assertions}`,
    `Key:      ${fingerprint}`,
    isKeyKnown
      ? '          It is the key you gave.'
      : '          Anyone can sign with a key of their own. To know who signed, pass --key FINGERPRINT.',
  ];
}

function scopeText(scope: Scope): string {
  if (isWhole(scope)) return 'the whole log';
  const { site, from, to } = scope;
  const limits = [site && `site ${site}`, from && `from ${from}`, to && `before ${to}`];
  return `partial, filtered to ${limits.filter(Boolean).join(', ')}`;
}
