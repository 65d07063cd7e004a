import type { Log } from '../../log/store/writer';
import type { Policy } from '../../policy/policy';
import { type Ruleset, versioned } from '../../policy/ruleset';
import { isSameTeam } from '../../policy/team-settings';
import { NO_TEAM, type Team } from '../../protocol/team';
import type { Database } from '../../store/database';
import { type PublishCause, readInForce, storeFirstRuleset } from '../../store/rulesets';
import { createTurns } from '../../store/turns';
import { CommandError, type Confirm } from '../commands';
import { browserHost, type Host } from './host';
import { keepPolicy } from './keeper';
import { awaitFirstManaged, readManaged, SETTLING_MS } from './managed';
import { MIRROR_STAMP, readMirror } from './mirror';

type Published = Promise<{ version: string }>;

export type Rulebook = {
  /** No worker before this one has stored any rules. */
  isFirstStart: boolean;
  policy(): Policy;
  /** The admin's settings beside the ruleset. */
  team(): Team;
  /** For a change of the rules or of the admin's settings. */
  onChange(listener: (policy: Policy) => void): void;
  /** Fails with the code `conflict` unless `basedOn` is the version in force. A loosening needs `confirm`. */
  publish(ruleset: unknown, basedOn: string, cause: PublishCause, confirm: Confirm): Published;
  /** Publishes a change to whichever version is in force when its turn comes. */
  amend(change: (ruleset: Ruleset) => unknown, cause: PublishCause, confirm: Confirm): Published;
};

export type RulebookDeps = { db: Database; log: Pick<Log, 'append'>; host?: Host; now?: () => number };

const defaultRules = async () => versioned((await import('../../policy/presets')).preset());

async function load({ db, log, host, now }: Required<RulebookDeps>, rereadManaged: () => void) {
  const [stored, reported, mirror] = await Promise.all([
    readInForce(db),
    readManaged(host),
    host.isIncognito ? readMirror(host) : undefined,
  ]);
  const first = stored ?? (await storeFirstRuleset(db, mirror?.own ?? (await defaultRules()), now()));
  const keeper = keepPolicy(first, log, host, now);
  if (mirror) await keeper.setOwn(mirror.own, 'mirror');

  // An empty report may only mean that the browser has not loaded its policies yet, so it is believed later.
  const remembered = [first, mirror].find(
    (known) => known?.managedText !== undefined || !isSameTeam(known?.team, NO_TEAM),
  );
  if (!reported && remembered) setTimeout(rereadManaged, SETTLING_MS);
  const isFirstStart = !stored && !mirror;
  const managed = reported ?? remembered ?? (isFirstStart ? await awaitFirstManaged(host) : undefined);
  await keeper.setManaged(managed ?? {}, rereadManaged);
  void keeper.mirror();
  return { ...keeper, isFirstStart };
}

/** Call it in the worker's first turn: only listeners added then can wake the worker. */
export async function openRulebook({ db, log, host = browserHost(), now = Date.now }: RulebookDeps): Promise<Rulebook> {
  const loading = load({ db, log, host, now }, rereadManaged);
  const inTurn = createTurns();
  inTurn(() => loading);

  function rereadManaged(): void {
    inTurn(async () => (await loading).setManaged((await readManaged(host)) ?? {}, rereadManaged)).catch(console.error);
  }

  async function followMirror(): Promise<void> {
    const mirror = await readMirror(host);
    if (mirror) await (await loading).setOwn(mirror.own, 'mirror');
  }

  host.onManagedChange(rereadManaged);
  if (host.isIncognito) host.onLocalChange(MIRROR_STAMP, () => void inTurn(followMirror).catch(console.error));
  const { policy, team, onChange, setOwn, isFirstStart } = await loading;

  const amend: Rulebook['amend'] = (change, cause, confirm) =>
    inTurn(async () => {
      if (host.isIncognito) {
        throw new CommandError('incognito', 'Incognito follows your regular rules. Change them in a regular window.');
      }
      const [{ checkedRuleset }, { loosens }] = await Promise.all([
        import('./parsing'),
        import('../../policy/loosens'),
      ]);
      const before = policy().own.ruleset;
      const next = versioned(checkedRuleset(change(before)));
      await setOwn(next, cause, loosens(before, next.ruleset) ? await confirm([next.version]) : undefined);
      return { version: next.version };
    });

  const publish: Rulebook['publish'] = (ruleset, basedOn, cause, confirm) => {
    const replace = () => {
      if (basedOn === policy().own.version) return ruleset;
      throw new CommandError('conflict', 'The rules were changed elsewhere meanwhile. Check them, then try again.');
    };
    return amend(replace, cause, confirm);
  };

  return { isFirstStart, policy, team, onChange, publish, amend };
}
