// Verifies a fleet's logs, one install at a time, and prints what it found.
import { type Finding, isFault } from '../../log/format/fleet/findings';
import { type InstallReview, type Reader, reviewInstall } from '../../log/format/fleet/review-install';
import { messageOf } from '../../protocol/message-of';
import type { ExportArgs } from '../export-file';
import { counted, printLines } from '../terminal';
import { labelText } from '../verification';
import { type FileNote, Gathering } from './gather';
import { filesOf, openSource, type Source } from './sources';
import { Spill } from './spill';

export type FleetReview = { intact: boolean; events: number; files: FileNote[]; installs: InstallReview[] };

const DAY = 86_400_000;
const PRINTED_FINDINGS = 20;

async function gather(gathering: Gathering, paths: string[], opened?: Source): Promise<void> {
  if (opened) return gathering.add(opened);
  for (const path of paths) {
    const { logs, others } = await filesOf(path);
    for (const log of logs) {
      const source = await openSource(log).catch((error) => {
        gathering.notes.push({ path: log, message: messageOf(error), isFault: true });
      });
      if (source) await gathering.add(source, log !== path);
    }
    const message = 'Not read: its name does not end in .json, .jsonl, .ndjson or .log.';
    gathering.notes.push(...others.map((other) => ({ path: other, message, isFault: false })));
  }
}

/** Quiet is measured against the newest that was heard of any, so that an old archive reads as it did when it was new. */
function withFleetFindings(installs: InstallReview[], { keys, quietDays }: ExportArgs): InstallReview[] {
  const heard = installs.map(({ last_heard = '' }) => Date.parse(last_heard)).filter((time) => time > 0);
  // One clock that runs ahead must not make all the others quiet.
  const newest = Math.min(
    Date.now(),
    heard.reduce((a, b) => Math.max(a, b), 0),
  );
  const absent = keys
    .filter((key) => !installs.some(({ fingerprint }) => fingerprint === key))
    .map((fingerprint): InstallReview => {
      const findings: Finding[] = [{ kind: 'quiet', message: 'These files hold nothing of it.' }];
      return { fingerprint, labels: {}, intact: true, events: 0, duplicates: 0, findings };
    });
  return [...installs, ...absent].map((install) => {
    const findings = [...install.findings];
    if (newest - Date.parse(install.last_heard ?? '') > quietDays * DAY)
      findings.push({ kind: 'quiet', message: `It has gone quiet: it was last heard at ${install.last_heard}.` });
    if (keys.length && !keys.includes(install.fingerprint))
      findings.push({ kind: 'wrong_key', message: 'Its key is none of those that you gave.' });
    return { ...install, intact: !findings.some(isFault), findings };
  });
}

/** `opened` is the one file that was given, if it has been opened already. */
export async function reviewFleet(args: ExportArgs, opened?: Source, reader?: Reader): Promise<FleetReview> {
  const spill = new Spill();
  try {
    const gathering = new Gathering(spill);
    await gather(gathering, args.paths, opened);
    const files = gathering.notes;
    const reviews: InstallReview[] = [];
    for (const holdings of gathering.holdings()) {
      const isKnown = !args.keys.length || args.keys.includes(holdings.fingerprint);
      reviews.push(await reviewInstall(holdings, isKnown ? reader : undefined));
    }
    if (!reviews.length && !files.some((file) => file.isFault))
      files.push({ path: args.paths.join(', '), message: 'There is no log of Hatchway here.', isFault: true });
    const installs = withFleetFindings(reviews, args);
    const intact = installs.every((install) => install.intact) && !files.some((file) => file.isFault);
    return { intact, events: installs.reduce((sum, { events }) => sum + events, 0), files, installs };
  } finally {
    spill.close();
  }
}

export function installName({ fingerprint, labels }: Pick<InstallReview, 'fingerprint' | 'labels'>): string {
  return [fingerprint.slice(0, 8), labelText(labels)].filter(Boolean).join(' ');
}

function installLines({
  fingerprint,
  labels,
  intact,
  events,
  duplicates,
  last_heard,
  findings,
}: InstallReview): string[] {
  const facts = [
    counted(events, 'event'),
    duplicates && `${counted(duplicates, 'duplicate')} ignored`,
    last_heard && `last heard ${last_heard}`,
  ];
  const listed = findings.toSorted((a, b) => Number(isFault(b)) - Number(isFault(a))).slice(0, PRINTED_FINDINGS);
  return [
    '',
    `${intact ? 'Intact' : 'BROKEN'}  ${[labelText(labels), ...facts].filter(Boolean).join('; ')}`,
    `        key ${fingerprint}`,
    ...listed.map(({ kind, message }) => `        ${kind.replace('_', ' ')}: ${message}`),
    ...(findings.length > listed.length
      ? [`        and ${findings.length - listed.length} more; --json lists all`]
      : []),
  ];
}

/** Gives the exit code. `more` is what a command has worked out from the events that their installs have vouched for. */
export function printFleet(
  review: FleetReview,
  { json, keys }: ExportArgs,
  more?: { members: object; lines: string[] },
): number {
  const { intact, events, files, installs } = review;
  const broken = [
    [installs.filter((install) => !install.intact).length, 'install'] as const,
    [new Set(files.filter((file) => file.isFault).map(({ path }) => path)).size, 'file'] as const,
  ].flatMap(([count, noun]) => (count ? counted(count, noun) : []));
  const size = `${counted(events, 'event')} of ${counted(installs.length, 'install')}`;
  const notes = files.map(({ isFault, ...file }) => ({ ...file, intact: !isFault }));
  printLines(
    json
      ? [JSON.stringify({ ...review, files: notes, ...more?.members })]
      : [
          intact ? `Intact: ${size}.` : `BROKEN: ${broken.join(' and ')}. Verified: ${size}.`,
          ...(keys.length
            ? []
            : ['Anyone can sign with a key and labels of their own. To know who signed, pass --key for each install.']),
          ...files.map(({ path, message, isFault }) => `${isFault ? 'BROKEN' : 'Note  '}  ${path}: ${message}`),
          ...installs.flatMap(installLines),
          ...(more && !intact ? ['', 'What follows counts only the events that were verified.'] : []),
          ...(more?.lines ?? []),
        ],
  );
  return intact ? 0 : 1;
}
