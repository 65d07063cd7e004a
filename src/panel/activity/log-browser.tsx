import { useMemo, useState } from 'preact/hooks';
import type { Filter } from '../../log/store/filter';
import { type Choice, EVERYTHING } from './browsing';
import { Chart } from './chart';
import { Filters } from './filters';
import { EntryList } from './list/entry-list';
import { boundsOf } from './period';
import { useSource } from './source';
import './activity.css';

/** The chart, the filters and the list, over the log of the context. */
export function LogBrowser() {
  const chosen = useSource().browsing.choice;
  const choice = chosen.value;
  const [tries, setTries] = useState(0);
  const filter = useMemo((): Filter => {
    const { period, ...rest } = choice;
    return { ...rest, ...boundsOf(period, Date.now()) };
  }, [choice]);
  const change = (part: Partial<Choice>) => (chosen.value = { ...chosen.value, ...part });
  const clear = () => (chosen.value = EVERYTHING);
  return (
    <div class="log-browser stack" key={tries}>
      <Chart filter={filter} onVerdict={(verdict) => change({ verdict })} />
      <Filters choice={choice} onChange={change} onClear={clear} />
      <EntryList
        filter={filter}
        onClear={clear}
        onOnly={(only) => change({ only })}
        onRetry={() => setTries(tries + 1)}
      />
    </div>
  );
}
