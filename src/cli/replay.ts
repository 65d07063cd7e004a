import type { PolicySource } from '../policy/policy';
import { type Ruleset, versioned } from '../policy/ruleset';
import { rulesetSchema } from '../policy/ruleset-schema';
import { type Figures, percent } from '../review/figures';
import { FleetReplay } from '../review/fleet-replay';
import { type Change, Replay, type ReplayResult } from '../review/replay';
import { rulesetJudge } from '../review/ruleset-judge';
import { openGiven, parseExportArgs, verifySource } from './export-file';
import { installName, printFleet, reviewFleet } from './fleet/review';
import { openSource, type Source } from './fleet/sources';
import { readRulesetFile } from './ruleset-file';
import { counted, UsageError } from './terminal';
import { printVerification } from './verification';

const PRINTED_CHANGES = 20;

type ManagedPolicies = Map<string, PolicySource['managed']>;

/** Verifies and replays in one pass, and gathers the managed policies that the calls were under. */
async function pass(source: Source, key: string | undefined, ruleset: Ruleset, known: ManagedPolicies) {
  const managed: ManagedPolicies = new Map();
  const run = new Replay(
    rulesetJudge(ruleset, (version) => {
      if (version === undefined) return undefined;
      if (!managed.has(version)) managed.set(version, undefined);
      return known.get(version);
    }),
  );
  const held = new Map<string, unknown>();
  const verification = await verifySource(source, {
    key,
    onBatch({ events, rulesets }) {
      run.add(events);
      for (const row of rulesets) held.set(row.version, 'ruleset' in row ? row.ruleset : undefined);
    },
  });
  for (const version of managed.keys()) {
    const { data } = rulesetSchema.safeParse(held.get(version));
    managed.set(version, data ? { version, ruleset: data } : { version, error: 'It was not valid.' });
  }
  return { verification, managed, result: run.result() };
}

/** An export holds its rulesets after its events, so calls under a managed policy need a second pass. */
async function replayExport(source: Source, key: string | undefined, ruleset: Ruleset) {
  const first = await pass(source, key, ruleset, new Map());
  if (!first.verification.intact || first.managed.size === 0) return first;
  if (source.path === '-')
    throw new Error('This log was kept under a managed policy and must be read twice. Give it as a file.');
  return pass(await openSource(source.path), first.verification.fingerprint, ruleset, first.managed);
}

export async function replay(words: string[]): Promise<number> {
  const args = parseExportArgs(words, { as: { type: 'string' } });
  const [rulesPath, role] = [args.paths.pop(), args.as];
  if (!rulesPath || args.paths.length === 0) throw new UsageError('Give an exported log, then a ruleset.');
  if (role !== undefined && role !== 'own' && role !== 'team') throw new UsageError('--as takes own or team.');
  const ruleset = await readRulesetFile(rulesPath);
  const tried = { ruleset: { name: ruleset.name, version: versioned(ruleset).version } };
  const { isFleet, source } = await openGiven(args);
  if (!isFleet && role !== 'team') {
    const { verification, result } = await replayExport(source, args.keys[0], ruleset);
    return printVerification(verification, args, {
      members: { ...tried, ...result },
      lines: resultLines(ruleset, result),
    });
  }
  const fleet = new FleetReplay(ruleset, role ?? 'team');
  const review = await reviewFleet(args, source, (install, rulesets) => fleet.reader(install, rulesets));
  const result = fleet.result();
  const names = new Map(review.installs.map((install) => [install.fingerprint, installName(install)]));
  const touched = result.by_install.filter(({ changed }) => changed > 0).sort((a, b) => b.changed - a.changed);
  const lines = [
    ...resultLines(ruleset, result),
    '',
    `Tried as ${role === 'own' ? "each person's own rules" : "the team's ruleset"}, it changes calls of ${counted(touched.length, 'install')}.`,
    ...touched.slice(0, PRINTED_CHANGES).map(({ install, changed }) => `${column(changed)}  ${names.get(install)}`),
  ];
  return printFleet(review, args, { members: { ...tried, as: role ?? 'team', ...result }, lines });
}

const column = (value: string | number) => String(value).padStart(10);

function resultLines({ name }: Ruleset, result: ReplayResult): string[] {
  const { calls, changed, shifts, changes, prompts, unjudged, figures } = result;
  const listed = changes.slice(0, PRINTED_CHANGES);
  return [
    '',
    `Under ${name}, ${changed} of ${counted(calls, 'call')} would change.`,
    ...shifts.map(({ from, to, count }) => `${column(count)}  ${from} -> ${to}`),
    `Prompts:    ${prompts.saved} saved, ${prompts.added} added`,
    `Not judged: ${unjudged.not_kept} with input not kept, ${unjudged.redacted} with input redacted`,
    '',
    ...figureLines(figures),
    ...(listed.length > 0 ? ['', 'Calls that would change, newest first', ...listed.map(changeLine)] : []),
    ...(changed > listed.length ? [`${column('')}  and ${changed - listed.length} more`] : []),
  ];
}

function figureLines(figures: Figures): string[] {
  if (figures.labelled === 0) return ['No call that could be judged has a label, so there is no precision or recall.'];
  const share = (figure: number | null, words: string) => (figure === null ? 'none' : `${percent(figure)}% ${words}`);
  return [
    `${counted(figures.labelled, 'call')} with a label`.padEnd(28) + column('unwanted') + column('wanted'),
    '  stopped (ask or deny)'.padEnd(28) + column(figures.truePositives) + column(figures.falsePositives),
    '  let run'.padEnd(28) + column(figures.falseNegatives) + column(figures.trueNegatives),
    `Precision:  ${share(figures.precision, 'of the stopped calls were unwanted')}`,
    `Recall:     ${share(figures.recall, 'of the unwanted calls are stopped')}`,
  ];
}

function changeLine({ seq, from, to, tool, origin, ruleId, label, install }: Change & { install?: string }): string {
  const notes = [`rule ${ruleId}`, label, install && `install ${install.slice(0, 8)}`].filter(Boolean).join(', ');
  return `${column(`#${seq}`)}  ${`${from} -> ${to}`.padEnd(13)}  ${tool} on ${origin} (${notes})`;
}
