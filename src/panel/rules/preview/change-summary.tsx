import { KINDS, kindOf, type RulesetChange } from '../../../policy/diff';
import { listed } from '../../../policy/wording';
import { SiteText } from '../../kit/site-text';
import { plural, t } from '../../kit/text';
import { sentenceOf } from './change-sentence';
import { changedParts } from './changed-parts';
import './preview.css';

const NAMED_CHANGES = 2;

/** Such as "1 removed, 2 added". */
export function countsText(changes: RulesetChange[]): string {
  const counts = KINDS.map((kind) => [kind, changes.filter((change) => kindOf(change) === kind).length] as const);
  return counts.flatMap(([kind, count]) => (count > 0 ? t(`rules_count_${kind}`, count) : [])).join(', ');
}

function lineOf(change: RulesetChange): string {
  const kind = kindOf(change);
  const sentence = sentenceOf(change, kind === 'removed' ? 'before' : 'after') ?? '';
  const parts = (kind === 'changed' ? changedParts(change) : []).map(({ label, removed, added }) => {
    const [old, now] = [listed(removed, 'and'), listed(added, 'and')];
    return `${label}: ${old && now ? `${old} → ${now}` : now ? `+ ${now}` : `− ${old}`}`;
  });
  return `${t(`rules_diff_${kind}`)}: ${sentence}${parts.length > 0 ? ` (${parts.join('; ')})` : ''}`;
}

export function linesOf(changes: RulesetChange[], cause: string): string[] {
  const name = changes.find((change) => change.part === 'name');
  const rest = changes.filter((change) => change !== name);
  if (cause === 'default') return [countsText(rest)];
  if (cause === 'preset' && name) return [`${name.before} → ${name.after}: ${countsText(rest)}`];
  const named = (rest.length > 0 ? rest : changes).slice(0, NAMED_CHANGES).map(lineOf);
  return rest.length > NAMED_CHANGES ? [...named, plural('rules_more_changes', rest.length - NAMED_CHANGES)] : named;
}

/** What a change did, in a line or two, for a row that is closed. */
export function ChangeSummary({ changes, cause }: { changes: RulesetChange[]; cause: string }) {
  return (
    <>
      {linesOf(changes, cause).map((line) => (
        <span key={line} class="rule-sentence rule-summary muted small">
          <SiteText text={line} fixed limit={300} />{' '}
        </span>
      ))}
    </>
  );
}
