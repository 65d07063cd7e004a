import { useState } from 'preact/hooks';
import type { Policy } from '../../policy/policy';
import { type HistoryRow, readHistory, readVersion } from '../../store/rulesets';
import { Badge } from '../kit/badges';
import { Button, TrustedButton } from '../kit/buttons';
import { database } from '../kit/database';
import { formatTime } from '../kit/format';
import { readyValue, useQuery } from '../kit/query';
import { Disclosure, Section } from '../kit/section';
import { send } from '../kit/send';
import { ErrorState, Loading } from '../kit/states';
import { rich, t } from '../kit/text';
import { RulesetDiff } from './ruleset-diff';

const FIRST_VERSIONS = 5;
const MORE_VERSIONS = 25;

function VersionDetail({ row: { version, previous }, policy }: { row: HistoryRow; policy: Policy }) {
  const query = useQuery(
    () => Promise.all([readVersion(database(), previous ?? ''), readVersion(database(), version)]),
    [],
  );
  if (query.phase === 'loading') return <Loading />;
  if (query.phase === 'failed') return <ErrorState message={query.message} />;
  const [before, after] = query.value;
  const restore = () => send({ type: 'roll_back', version, basedOn: policy.own.version }, t('rules_restored'));
  return (
    <>
      {after && <RulesetDiff before={before?.ruleset ?? { ...after.ruleset, rules: [] }} after={after.ruleset} />}
      <div class="spread">
        <span class="muted small">{rich('rules_version', <code>{version.slice(0, 12)}</code>)}</span>
        {version !== policy.own.version && <TrustedButton onPress={restore}>{t('rules_restore')}</TrustedButton>}
      </div>
    </>
  );
}

export function HistorySection({ policy }: { policy: Policy }) {
  const [count, setCount] = useState(FIRST_VERSIONS);
  const query = useQuery(() => readHistory(database(), count + 1), [policy, count]);
  const rows = readyValue(query) ?? [];
  const summary = (row: HistoryRow, index: number) => (
    <span class="spread">
      <span>
        {t(`rules_cause_${row.cause}`)} {index === 0 && <Badge tone="good">{t('rules_in_force')}</Badge>}
      </span>
      <span class="muted small">{formatTime(row.time)}</span>
    </span>
  );
  return (
    <Section title={t('rules_history')}>
      {query.phase === 'failed' && <ErrorState message={query.message} />}
      <div>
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
