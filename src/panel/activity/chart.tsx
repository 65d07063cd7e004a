import type { Filter } from '../../log/store/filter';
import type { Bar } from '../../log/store/tallies';
import { VERDICTS, type Verdict } from '../../protocol/tool';
import { formatNumber, formatTime } from '../kit/format';
import { readyValue } from '../kit/query';
import { plural, t } from '../kit/text';
import { useRead } from './source';
import './chart.css';

const BARS = 32;
/** Under this span, the two ends of the chart could read the same without their seconds. */
const SHORT_SPAN = 30 * 60_000;

type Props = { filter: Filter; onVerdict: (verdict: Verdict | undefined) => void };

/** Calls over time, by verdict. Its legend is also the quickest filter, so it always counts every verdict. */
export function Chart({ filter, onVerdict }: Props) {
  const { verdict: chosen, text, ...scope } = filter;
  const bars = readyValue(useRead(({ reader }) => reader.chart(scope, BARS), [JSON.stringify(scope)])) ?? [];
  const [from, to] = [bars[0]?.from, bars.at(-1)?.to];
  if (from === undefined || to === undefined) return null;
  const when = (time: number) => formatTime(time, to - from < SHORT_SPAN ? 'seconds' : 'minutes');
  const tallest = Math.max(...bars.map(callsOf));
  return (
    <section class="box log-chart" aria-labelledby="chart-title">
      <div class="spread">
        <h2 id="chart-title">{plural('activity_calls', sum(bars.map(callsOf)))}</h2>
        {text?.trim() && <span class="muted small">{t('activity_chart_unsearched')}</span>}
      </div>
      <ol class="log-bars" aria-label={t('activity_chart')}>
        {bars.map((bar, index) => {
          const words = describeBar(bar, when);
          return (
            <li key={index} title={words} aria-hidden={callsOf(bar) === 0}>
              <span class="visually-hidden">{words}</span>
              {VERDICTS.filter((verdict) => bar[verdict] > 0).map((verdict) => (
                <span
                  key={verdict}
                  data-verdict={verdict}
                  class={chosen && chosen !== verdict ? 'dimmed' : undefined}
                  style={{ height: `${(100 * bar[verdict]) / tallest}%` }}
                />
              ))}
            </li>
          );
        })}
      </ol>
      <div class="spread muted small" aria-hidden="true">
        <span>{when(from)}</span>
        <span>{when(to)}</span>
      </div>
      <fieldset class="log-legend" aria-label={t('activity_chart_legend')}>
        {VERDICTS.map((verdict) => (
          <button
            key={verdict}
            type="button"
            aria-pressed={verdict === chosen}
            onClick={() => onVerdict(verdict === chosen ? undefined : verdict)}
          >
            <span class="log-legend-name">
              <span data-verdict={verdict} />
              {t(`activity_verdict_${verdict}`)}
            </span>{' '}
            <strong>{formatNumber(sum(bars.map((bar) => bar[verdict])))}</strong>
          </button>
        ))}
      </fieldset>
    </section>
  );
}

function describeBar(bar: Bar, when: (time: number) => string): string {
  const counts = VERDICTS.filter((verdict) => bar[verdict] > 0).map(
    (verdict) => `${t(`activity_verdict_${verdict}`)} ${formatNumber(bar[verdict])}`,
  );
  return t('activity_chart_bar', when(bar.from), when(bar.to), counts.join(', ') || plural('activity_calls', 0));
}

function callsOf(bar: Bar): number {
  return sum(VERDICTS.map((verdict) => bar[verdict]));
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
