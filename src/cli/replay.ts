import type { PolicySource } from '../policy/policy';
import { type Ruleset, versioned } from '../policy/ruleset';
import { rulesetSchema } from '../policy/ruleset-schema';
import { type Figures, percent } from '../review/figures';
import { type Change, Replay, type ReplayResult } from '../review/replay';
import { rulesetJudge } from '../review/ruleset-judge';
import { parseExportArgs, verifyFile } from './export-file';
import { readRulesetFile } from './ruleset-file';
import { counted } from './terminal';
import { printVerification } from './verification';

const PRINTED_CHANGES = 20;

type ManagedPolicies = Map<string, PolicySource['managed']>;

/** Verifies and replays in one pass, and gathers the managed policies that the calls were under. */
async function pass(path: string, key: string | undefined, ruleset: Ruleset, known: ManagedPolicies) {
  const managed: ManagedPolicies = new Map();
  const run = new Replay(
    rulesetJudge(ruleset, (version) => {
      if (version === undefined) return undefined;
      if (!managed.has(version)) managed.set(version, undefined);
      return known.get(version);
    }),
  );
  const held = new Map<string, unknown>();
  const verification = await verifyFile(path, {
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
async function replayFile(path: string, key: string | undefined, ruleset: Ruleset) {
  const first = await pass(path, key, ruleset, new Map());
  if (!first.verification.intact || first.managed.size === 0) return first;
  if (path === '-')
    throw new Error('This log was kept under a managed policy and must be read twice. Give it as a file.');
  return pass(path, first.verification.fingerprint, ruleset, first.managed);
}

export async function replay(args: string[]): Promise<number> {
  const { path, otherPaths, key, json } = parseExportArgs(args, {
    others: 1,
    usage: 'Give an exported log, then a ruleset.',
  });
  const [rulesPath = ''] = otherPaths;
  const ruleset = await readRulesetFile(rulesPath);
  const { verification, result } = await replayFile(path, key, ruleset);
  const members = { ruleset: { name: ruleset.name, version: versioned(ruleset).version }, ...result };
  return printVerification(verification, { key, json }, { members, lines: resultLines(ruleset, result) });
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

function changeLine({ seq, from, to, tool, origin, ruleId, label }: Change): string {
  const notes = [`rule ${ruleId}`, label].filter(Boolean).join(', ');
  return `${column(`#${seq}`)}  ${`${from} -> ${to}`.padEnd(13)}  ${tool} on ${origin} (${notes})`;
}
