// What a call is about, by the site's own word: from its tools, and from its page.
import { useState } from 'preact/hooks';
import type { Card } from '../../protocol/card';
import type { Fact } from '../../protocol/stakes';
import { Button } from '../kit/buttons';
import { formatTime } from '../kit/format';
import { usePaged } from '../kit/paged';
import { SiteText, ToolName } from '../kit/site-text';
import { rich, t } from '../kit/text';
import { Part } from './part';

const FIRST_FACTS = 8;

/** A page's heading alone says nothing of what is at stake. */
const saysSomething = (facts: Fact[] = []) =>
  facts.length > 1 || facts.some(({ label, value }) => label || /\d/.test(value));

export function hasFacts({ stakes }: Card): boolean {
  return !!stakes && (stakes.reads.some(({ facts }) => facts.length) || saysSomething(stakes.page?.facts));
}

export function StakesView({ card }: { card: Card }) {
  const { stakes, picture, plan } = card;
  const reads = stakes?.reads.filter(({ facts }) => facts.length) ?? [];
  const page = stakes?.page;
  if (!reads.length && !page?.facts.length && !page?.title && !picture) return null;
  const onPage = page && (!reads.length || saysSomething(page.facts)) ? page.facts : [];
  return (
    <Part title={t(hasFacts(card) ? 'approvals_stakes' : 'approvals_on_page')}>
      {reads.map(({ tool, at, facts, repeatable }) => (
        <div key={`${tool} ${at}`} class="stake">
          <Facts facts={facts} />
          <p class="muted small">
            {rich(
              repeatable ? 'approvals_from_read' : 'approvals_from_old_read',
              <ToolName name={tool} />,
              formatTime(at),
            )}
          </p>
        </div>
      ))}
      {(page || picture) && (
        <div class="stake">
          {onPage.length > 0 && <Facts facts={onPage} />}
          <PageSource title={page?.title} picture={picture} isChecked={saysSomething(onPage)} />
        </div>
      )}
      {hasFacts(card) && plan && plan.step > 1 && <p class="muted small">{t('approvals_before_earlier_steps')}</p>}
    </Part>
  );
}

function Facts({ facts }: { facts: Fact[] }) {
  const [shown, more] = usePaged(facts, FIRST_FACTS, ({ isTotal }) => !!isTotal);
  return (
    <div>
      <ul class="facts">
        {shown.map(({ label, value, isTotal }, index) => (
          <li key={index} class={isTotal ? 'total' : undefined}>
            {label && <SiteText text={label} limit={100} />} <SiteText text={value} limit={120} />
          </li>
        ))}
      </ul>
      {more}
    </div>
  );
}

function PageSource({ title, picture, isChecked }: { title?: string; picture?: string; isChecked: boolean }) {
  const [isLarge, setLarge] = useState(false);
  return (
    <div class={isLarge ? 'page-source large' : 'page-source'}>
      <p class="muted small grow">
        {title ? rich('approvals_from_titled_page', <SiteText text={title} limit={80} />) : t('approvals_from_page')}{' '}
        {isChecked && t('approvals_checked_again')}
      </p>
      {picture && (
        <Button kind="link" aria-expanded={isLarge} onPress={() => setLarge(!isLarge)}>
          <img src={picture} alt={t('approvals_picture')} />
        </Button>
      )}
    </div>
  );
}
