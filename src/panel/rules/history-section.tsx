import { useState } from 'preact/hooks';
import { diffRulesets, emptied, type RulesetChange } from '../../policy/diff';
import type { Policy } from '../../policy/policy';
import type { Ruleset } from '../../policy/ruleset';
import { type HistoryRow, readHistory, readVersion } from '../../store/rulesets';
import { Badge } from '../kit/badges';
import { Button, TrustedButton } from '../kit/buttons';
import { database } from '../kit/database';
import { formatTime } from '../kit/format';
import { readyValue, useQuery } from '../kit/query';
import { Disclosure, Section } from '../kit/section';
import { send } from '../kit/send';
import { ErrorState } from '../kit/states';
import { rich, t } from '../kit/text';
import { ChangePreview } from './preview/change-preview';
import { ChangeSummary } from './preview/change-summary';
import { RulesetDiff } from './preview/ruleset-diff';

const FIRST_VERSIONS = 5;
const MORE_VERSIONS = 25;

type Version = HistoryRow & { ruleset?: Ruleset; changes: RulesetChange[] };

async function withChanges(row: HistoryRow): Promise<Version> {
  const [before, after] = await Promise.all(
    [row.previous ?? '', row.version].map((one) => readVersion(database(), one)),
  );
  const changes = after ? diffRulesets(before?.ruleset ?? emptied(after.ruleset), after.ruleset, row.cause) : [];
  return { ...row, ruleset: after?.ruleset, changes };
}

function VersionDetail({ row: { version, ruleset, changes }, policy }: { row: Version; policy: Policy }) {
  const restore = () => send({ type: 'roll_back', version, basedOn: policy.own.version }, t('rules_restored'));
  return (
    <>
      <RulesetDiff changes={changes} />
      <p class="muted small">{rich('rules_version', <code>{version.slice(0, 12)}</code>)}</p>
      {ruleset && version !== policy.own.version && (
        <>
          <h3 class="small">{t('rules_restore_preview')}</h3>
          <ChangePreview policy={policy} next={ruleset} cause="rollback" />
          <TrustedButton onPress={restore}>{t('rules_restore')}</TrustedButton>
        </>
      )}
    </>
  );
}

export function HistorySection({ policy }: { policy: Policy }) {
  const [count, setCount] = useState(FIRST_VERSIONS);
  const query = useQuery(
    async () => Promise.all((await readHistory(database(), count + 1)).map(withChanges)),
    [policy, count],
  );
  const rows = readyValue(query) ?? [];
  const summary = (row: Version, index: number) => (
    <>
      <span class="spread">
        <span>
          {t(`rules_cause_${row.cause}`)} {index === 0 && <Badge tone="good">{t('rules_in_force')}</Badge>}
        </span>
        <span class="muted small">{formatTime(row.time)}</span>
      </span>
      <ChangeSummary changes={row.changes} cause={row.cause} />
    </>
  );
  return (
    <Section title={t('rules_history')}>
      {query.phase === 'failed' && <ErrorState message={query.message} />}
      <div class="rule-history">
        {rows.slice(0, count).map((row, index) => (
          <Disclosure key={row.id} summary={summary(row, index)}>
            <VersionDetail row={row} policy={policy} />
          </Disclosure>
        ))}
      </div>
      {rows.length > count && (
        <Button kind="link" onPress={() => setCount(count + MORE_VERSIONS)}>
          {t('rules_older')}
        </Button>
      )}
    </Section>
  );
}
