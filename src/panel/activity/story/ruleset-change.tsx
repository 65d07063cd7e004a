import type { EventOf } from '../../../log/format/event';
import { diffRulesets, emptied, type RulesetChange } from '../../../policy/diff';
import type { Database } from '../../../store/database';
import { type Query, readyValue, useQuery } from '../../kit/query';
import { SiteText, ToolName } from '../../kit/site-text';
import { rich, t } from '../../kit/text';
import { ChangeSummary, linesOf } from '../../rules/preview/change-summary';
import { RulesetDiff } from '../../rules/preview/ruleset-diff';
import { useSource } from '../source';
import { Stored } from './stored';

const CAUSES = ['edit', 'import', 'preset', 'rollback', 'class', 'block_site', 'mirror', 'managed'] as const;

type Props = { event: EventOf<'ruleset'> };
/** An export may lack the version before, and then all that can be shown is what the new one holds. */
type Found = { error: string } | { changes: RulesetChange[]; lacksPrevious: boolean } | undefined;

async function readChanges(db: Database, { ruleset, previous, cause }: Props['event']): Promise<Found> {
  const [before, after] = await db.rulesets.bulkGet([previous ?? '', ruleset]);
  if (!after || 'error' in after) return after;
  const old = before && 'ruleset' in before ? before.ruleset : emptied(after.ruleset);
  return { changes: diffRulesets(old, after.ruleset, cause), lacksPrevious: !!previous && !before };
}

/** A stored version never changes, so it is read once. */
function useChanges(event: Props['event']): Query<Found> {
  const { db } = useSource();
  return useQuery(() => readChanges(db, event), [db, event.ruleset, event.previous]);
}

/** What `RulesetChangeTitle` says beside its heading, for the search. */
export async function changeText(db: Database, event: Props['event']): Promise<string> {
  const found = await readChanges(db, event);
  return found && 'changes' in found && !found.lacksPrevious ? linesOf(found.changes, event.cause).join('\n') : '';
}

export function RulesetChangeTitle({ event }: Props) {
  const found = readyValue(useChanges(event));
  return (
    <>
      {t(event.cause === 'managed' ? 'activity_event_managed' : 'activity_event_ruleset')}{' '}
      {found && 'changes' in found && !found.lacksPrevious && (
        <ChangeSummary changes={found.changes} cause={event.cause} />
      )}
    </>
  );
}

export function RulesetChangeView({ event }: Props) {
  const { cause, ruleset } = event;
  const known = CAUSES.find((name) => name === cause);
  return (
    <>
      <p>{known ? t(`activity_cause_${known}`) : rich('activity_reason', <ToolName name={cause} />)}</p>
      <Stored query={useChanges(event)} missing={t('activity_ruleset_gone')}>
        {(found) => found && <Changes found={found} version={ruleset} />}
      </Stored>
    </>
  );
}

function Changes({ found, version }: { found: NonNullable<Found>; version: string }) {
  if ('error' in found) {
    return (
      <>
        <p>{t('activity_by_managed')}</p>
        <SiteText text={found.error} block />
      </>
    );
  }
  return (
    <>
      {found.lacksPrevious && <p class="muted">{t('rules_previous_missing')}</p>}
      <RulesetDiff changes={found.changes} />
      <p class="muted small">{t('activity_ruleset_version', version.slice(0, 12))}</p>
    </>
  );
}
