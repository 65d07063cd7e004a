import { useMemo, useState } from 'preact/hooks';
import type { Filter } from '../../store/log/filter';
import { Chart } from './chart';
import { Filters } from './filters';
import { EntryList } from './list/entry-list';
import { ANY_TIME, boundsOf, type Period } from './period';
import './activity.css';

/** What the person has chosen. A `Filter` is made from it. */
export type Choice = Omit<Filter, 'from' | 'to'> & { period: Period };

const EVERYTHING: Choice = { period: ANY_TIME };

/** The chart, the filters and the list, over the log of the context. */
export function LogBrowser() {
  const [choice, setChoice] = useState(EVERYTHING);
  const [tries, setTries] = useState(0);
  const filter = useMemo((): Filter => {
    const { period, ...rest } = choice;
    return { ...rest, ...boundsOf(period, Date.now()) };
  }, [choice]);
  const change = (part: Partial<Choice>) => setChoice((current) => ({ ...current, ...part }));
  const clear = () => setChoice(EVERYTHING);
  return (
    <div class="log-browser stack" key={tries}>
      <Chart filter={filter} onVerdict={(verdict) => change({ verdict })} />
      <Filters choice={choice} onChange={change} onClear={clear} />
      <EntryList
        filter={filter}
        onClear={clear}
        onOnlyEvents={() => change({ only: 'events' })}
        onRetry={() => setTries(tries + 1)}
      />
    </div>
  );
}
