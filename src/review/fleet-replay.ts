// Tries one ruleset on the logs of many installs.
import type { AuditEvent } from '../log/format/event';
import type { Item } from '../log/format/export-format';
import { preset } from '../policy/presets';
import { type Ruleset, versioned } from '../policy/ruleset';
import { rulesetSchema } from '../policy/ruleset-schema';
import { emptyMatrix, figuresOf } from './figures';
import { type Change, LISTED_CHANGES, Replay, type ReplayResult } from './replay';
import { policyJudge } from './ruleset-judge';

/** Which of a person's two rulesets the new one stands in for. The other stays as the log has it. */
export type Role = 'own' | 'team';

export type FleetReplayResult = Omit<ReplayResult, 'changes'> & {
  changes: (Change & { install: string })[];
  by_install: { install: string; calls: number; changed: number }[];
};

export class FleetReplay {
  private readonly results: (ReplayResult & { install: string })[] = [];
  private current: { install: string; replay: Replay } | undefined;

  constructor(
    private readonly ruleset: Ruleset,
    private readonly role: Role,
  ) {}

  /** Gives what takes the events of one install, in order. */
  reader(install: string, rulesets: Item<'rulesets'>[]): (event: AuditEvent) => void {
    this.endInstall();
    const [tried, usual] = [versioned(this.ruleset), versioned(preset())];
    const logged = new Map(
      rulesets.map(({ version, ...item }) => {
        const { data } = rulesetSchema.safeParse('ruleset' in item ? item.ruleset : undefined);
        return [version, data && { version, ruleset: data }];
      }),
    );
    const managedOf = (version?: string) =>
      version === undefined ? undefined : (logged.get(version) ?? { version, error: 'It was not valid.' });
    const replay = new Replay(
      policyJudge(({ ruleset, managed_ruleset }) =>
        this.role === 'team'
          ? { own: logged.get(ruleset) ?? usual, managed: tried }
          : { own: tried, managed: managedOf(managed_ruleset) },
      ),
    );
    this.current = { install, replay };
    return (event) => replay.add([event]);
  }

  private endInstall(): void {
    if (this.current) this.results.push({ ...this.current.replay.result(), install: this.current.install });
    this.current = undefined;
  }

  result(): FleetReplayResult {
    this.endInstall();
    const { results } = this;
    const sum = (of: (result: ReplayResult) => number) => results.reduce((total, result) => total + of(result), 0);
    const matrix = emptyMatrix();
    for (const cell of Object.keys(matrix) as (keyof typeof matrix)[])
      matrix[cell] = sum(({ figures }) => figures[cell]);
    const shifts = new Map<string, ReplayResult['shifts'][number]>();
    for (const { from, to, count } of results.flatMap((result) => result.shifts))
      shifts.set(`${from} ${to}`, { from, to, count: count + (shifts.get(`${from} ${to}`)?.count ?? 0) });
    return {
      target: 'unwanted',
      calls: sum(({ calls }) => calls),
      unjudged: {
        not_kept: sum(({ unjudged }) => unjudged.not_kept),
        redacted: sum(({ unjudged }) => unjudged.redacted),
      },
      changed: sum(({ changed }) => changed),
      shifts: [...shifts.values()],
      changes: results
        .flatMap(({ changes, install }) => changes.map((change) => ({ ...change, install })))
        .sort((a, b) => b.time.localeCompare(a.time))
        .slice(0, LISTED_CHANGES),
      prompts: { saved: sum(({ prompts }) => prompts.saved), added: sum(({ prompts }) => prompts.added) },
      figures: figuresOf(matrix),
      by_install: results.map(({ install, calls, changed }) => ({ install, calls, changed })),
    };
  }
}
