import type { EventOf } from '../../../audit/event';
import { diffRulesets, type RulesetChange } from '../../../policy/diff';
import type { Ruleset } from '../../../policy/ruleset';
import type { RulesetRow } from '../../../store/rulesets';
import { DiffView } from '../../kit/diff-view';
import { SiteText, ToolName } from '../../kit/site-text';
import { rich, t } from '../../kit/text';
import { sentenceOf } from '../../rules/change-sentence';
import { useRead } from '../source';
import { Stored } from './stored';

const CAUSES = ['edit', 'import', 'preset', 'rollback', 'class', 'block_site', 'mirror', 'managed'] as const;

export function RulesetChangeView({ event: { ruleset, previous = '', cause } }: { event: EventOf<'ruleset'> }) {
  const query = useRead(({ db }) => db.rulesets.bulkGet([previous, ruleset]), [previous, ruleset]);
  const known = CAUSES.find((name) => name === cause);
  return (
    <>
      <p>{known ? t(`activity_cause_${known}`) : rich('activity_reason', <ToolName name={cause} />)}</p>
      <Stored query={query} missing={t('activity_ruleset_gone')}>
        {([before, after]) => after && <Changes before={before} after={after} />}
      </Stored>
    </>
  );
}

function Changes({ before, after }: { before: RulesetRow | undefined; after: RulesetRow }) {
  if ('error' in after) {
    return (
      <>
        <p>{t('activity_by_managed')}</p>
        <SiteText text={after.error} block />
      </>
    );
  }
  const nothing: Ruleset = { ...after.ruleset, rules: [], classes: [], allowlist: [] };
  const changes = diffRulesets(before && 'ruleset' in before ? before.ruleset : nothing, after.ruleset);
  if (changes.length === 0) return <p class="own-word">{t('kit_no_changes')}</p>;
  const [old, now] = [sentences(changes, 'before'), sentences(changes, 'after')];
  // Each line is a whole sentence, so both sides start with a shared one, and neither is ever empty.
  const title = t('activity_ruleset_version', after.version.slice(0, 12));
  return (
    <div class="log-prose-diff">
      <DiffView before={[title, ...old].join('\n')} after={[title, ...now].join('\n')} />
    </div>
  );
}

function sentences(changes: RulesetChange[], side: 'before' | 'after'): string[] {
  return changes.flatMap((change) => {
    const id = change.part === 'rule' && change[side]?.id;
    const sentence = sentenceOf(change, side)?.replaceAll('\n', ' ');
    return id ? `${id}: ${sentence}` : (sentence ?? []);
  });
}
