import { kindOf, type RulesetChange } from '../../../policy/diff';
import { Badge } from '../../kit/badges';
import { usePaged } from '../../kit/paged';
import { SiteText } from '../../kit/site-text';
import { t } from '../../kit/text';
import { Sentence } from '../sentence';
import { UnseenClassNote, UnseenNote } from '../unseen-note';
import { sentenceOf } from './change-sentence';
import { type ChangedPart, changedParts } from './changed-parts';
import './preview.css';

const FIRST_CHANGES = 50;
const FIRST_CHARACTERS = 4000;
const TONES = { added: 'good', removed: 'danger', changed: 'info' } as const;

function Parts({ parts, isMarked }: { parts: ChangedPart[]; isMarked: boolean }) {
  if (parts.length === 0) return null;
  const values = (part: ChangedPart, side: 'removed' | 'added') =>
    part[side].length > 0 && (
      <dd class="rule-sentence" data-side={side}>
        {isMarked && <span class="rule-side">{t(`rules_${part.isWhole ? 'whole' : 'part'}_${side}`)} </span>}
        <SiteText text={part[side].join(', ')} limit={FIRST_CHARACTERS} />
      </dd>
    );
  return (
    <dl class="rule-parts small">
      {parts.map((part) => (
        <div key={part.label}>
          <dt class="muted">
            <Sentence text={part.label} />
          </dt>
          {values(part, 'removed')}
          {values(part, 'added')}
        </div>
      ))}
    </dl>
  );
}

function ChangeRow({ change, isProposed }: { change: RulesetChange; isProposed?: boolean }) {
  const [before, after] = [sentenceOf(change, 'before'), sentenceOf(change, 'after')];
  const [kind, parts] = [kindOf(change), changedParts(change)];
  return (
    <li class="stack tight">
      <p>
        <Badge tone={TONES[kind]}>{t(`rules_diff_${kind}`)}</Badge> <Sentence text={after ?? before ?? ''} />
      </p>
      {kind === 'changed' && parts.length === 0 && (
        <p class="muted small">
          {before === after ? t('rules_diff_same') : [t('kit_before'), ' ', <Sentence key="" text={before ?? ''} />]}
        </p>
      )}
      <Parts parts={parts} isMarked={kind === 'changed'} />
      {isProposed && change.part === 'rule' && change.after && <UnseenNote rule={change.after} />}
      {isProposed && change.part === 'class' && change.after && <UnseenClassNote entry={change.after} />}
    </li>
  );
}

/** `isProposed`: the changes are yet to be made, so a name that matches nothing can still be mended. */
export function RulesetDiff({ changes, isProposed }: { changes: RulesetChange[]; isProposed?: boolean }) {
  const [shown, more] = usePaged(changes, FIRST_CHANGES);
  if (changes.length === 0) return <p class="muted">{t('kit_no_changes')}</p>;
  return (
    <>
      <ul class="list">
        {shown.map((change, index) => (
          <ChangeRow key={index} change={change} isProposed={isProposed} />
        ))}
      </ul>
      {more}
    </>
  );
}
