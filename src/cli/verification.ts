import { isWhole, type Scope } from '../audit/export-format';
import type { Verification } from '../audit/verify/verify-export';
import { counted, printLines } from './terminal';

/** What a command has worked out from an export, for each way of printing it. */
type Findings = { members: object; lines: string[] };

/**
 * Prints a verification, and gives the exit code. The findings follow only if the export is intact: those of a broken
 * one would be whatever its editor wanted.
 */
export function printVerification(
  verification: Verification,
  { key, json }: { key: string | undefined; json: boolean },
  findings?: Findings,
): number {
  const shown = verification.intact ? findings : undefined;
  if (json) printLines([JSON.stringify({ ...verification, ...shown?.members })]);
  else printLines([...verificationLines(verification, key !== undefined), ...(shown?.lines ?? [])]);
  return verification.intact ? 0 : 1;
}

function verificationLines(verification: Verification, isKeyKnown: boolean): string[] {
  if (!verification.intact) return [`BROKEN: ${verification.problem.message}`];
  const { events, absent, scope, head, checkpoints, assertions, fingerprint, exported } = verification;
  const why = isWhole(scope) ? 'pruned or erased, as the log records' : 'out of scope, pruned or erased';
  return [
    `Intact: ${counted(events, 'event')}, exported ${exported}.`,
    `Scope:    ${scopeText(scope)}`,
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
