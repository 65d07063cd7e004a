import { Fragment } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Filter } from '../../../log/store/filter';
import { Button } from '../../kit/buttons';
import { readyValue } from '../../kit/query';
import { Empty, ErrorState, Loading } from '../../kit/states';
import { t } from '../../kit/text';
import { useRead, useSource } from '../source';
import { type Entry, readEntries } from './entries';
import { EntryView } from './entry-view';
import './list.css';

/**
 * `trail` has the `before` of each page turned to. While a row is open, `held` keeps newer rows from moving it, or
 * from pushing it off the page. `opensAt` is the `before` at which the next filter starts, in place of the newest.
 */
type Position = { key: string; trail: number[]; open: number[]; held?: number; opensAt?: number };

type Props = { filter: Filter; onClear: () => void; onOnly: (only: Filter['only']) => void; onRetry: () => void };

export function EntryList({ filter, onClear, onOnly, onRetry }: Props) {
  const key = JSON.stringify(filter);
  const [stored, setPosition] = useState<Position>({ key, trail: [], open: [] });
  const position = stored.key === key ? stored : { key, trail: stored.opensAt ? [stored.opensAt] : [], open: [] };
  if (position !== stored) setPosition(position);
  const { trail, open, held } = position;
  const before = trail.at(-1) ?? held;
  const query = useRead(({ reader }, signal) => readEntries(reader, filter, { before, signal }), [key, before]);
  const heading = useRef<HTMLHeadingElement>(null);

  if (query.phase === 'loading') return <Loading />;
  if (query.phase === 'failed') return <ErrorState message={query.message} onRetry={onRetry} />;
  const { entries, newest = 0, next, skipped } = query.value;
  const cited = trail.length === 0 ? query.value.cited : undefined;
  if (entries.length === 0 && !cited && before === undefined) return <NoEntries filter={filter} onClear={onClear} />;
  const firstAlone = entries.find(({ seq }) => seq < (skipped?.before ?? 0));

  function turnTo(pages: number[]): void {
    setPosition({ key, trail: pages, open: [] });
    heading.current?.focus();
  }
  function toggle(seq: number, isOpen: boolean): void {
    setPosition((current) => {
      const others = current.open.filter((other) => other !== seq);
      const now = isOpen ? [...others, seq] : others;
      return { ...current, open: now, held: now.length > 0 ? (current.held ?? newest + 1) : undefined };
    });
  }
  function showSkipped(): void {
    setPosition({ ...position, opensAt: skipped?.before });
    onOnly(skipped?.only);
    heading.current?.focus();
  }
  const entryView = (entry: Entry) => (
    <EntryView
      key={entry.seq}
      entry={entry}
      open={open.includes(entry.seq)}
      onToggle={(now) => toggle(entry.seq, now)}
    />
  );

  const found = cited && (
    <section class="log-list" aria-labelledby="cited-title">
      <div class="spread log-list-head">
        <h2 id="cited-title">{t('activity_head_event', String(cited.seq))}</h2>
      </div>
      <ol class="log-entries">{entryView(cited.row)}</ol>
    </section>
  );

  const list = (!found || entries.length > 0) && (
    <section class="log-list" aria-labelledby="entries-title">
      <div class="spread log-list-head">
        <h2 id="entries-title" ref={heading} tabIndex={-1}>
          {trail.length > 0 ? t('activity_page', trail.length + 1) : t('activity_newest_first')}
        </h2>
        {before !== undefined && <ToNewest filter={filter} before={before} onPress={() => turnTo([])} />}
      </div>
      <ol class="log-entries">
        {entries.map((entry) => (
          <Fragment key={entry.seq}>
            {entry === firstAlone && (
              <li class="log-skipped muted small">
                {t('activity_calls_only')}{' '}
                <Button kind="link" onPress={showSkipped}>
                  {t('activity_show_skipped')}
                </Button>
              </li>
            )}
            {entryView(entry)}
          </Fragment>
        ))}
      </ol>
      {(trail.length > 0 || next !== undefined) && (
        <nav class="spread log-pager" aria-label={t('activity_pages')}>
          <Button disabled={trail.length === 0} onPress={() => turnTo(trail.slice(0, -1))}>
            {t('activity_newer')}
          </Button>
          <Button disabled={next === undefined} onPress={() => next !== undefined && turnTo([...trail, next])}>
            {t('activity_older')}
          </Button>
        </nav>
      )}
    </section>
  );
  return (
    <div class="stack">
      {found}
      {list}
    </div>
  );
}

function ToNewest({ filter, before, onPress }: { filter: Filter; before: number; onPress: () => void }) {
  const first = useRead(({ reader }, signal) => reader.rows(filter, { limit: 1, signal }), [filter]);
  if ((readyValue(first)?.rows[0]?.seq ?? 0) < before) return null;
  return (
    <Button kind="link" onPress={onPress}>
      {t('activity_to_newest')}
    </Button>
  );
}

function NoEntries({ filter, onClear }: Pick<Props, 'filter' | 'onClear'>) {
  const { live } = useSource();
  if (Object.values(filter).some(Boolean)) {
    return (
      <div role="status">
        <Empty title={t('activity_no_match')}>
          <Button onPress={onClear}>{t('activity_show_everything')}</Button>
        </Empty>
      </div>
    );
  }
  if (!live) return <Empty title={t('activity_empty_file')} />;
  return <Empty title={t('activity_empty')}>{t('activity_empty_hint')}</Empty>;
}
