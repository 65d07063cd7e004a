import { useEffect, useState } from 'preact/hooks';
import { formatCountdown } from '../kit/format';
import { Icon } from '../kit/icon';
import { t } from '../kit/text';

const SOON = 60_000;

export function TimeLeft({ until }: { until: number }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return (
    <span
      class="time-left"
      role="timer"
      title={t('approvals_time_left')}
      data-tone={until - now < SOON ? 'danger' : 'neutral'}
    >
      <Icon name="clock" />
      <span class="visually-hidden">{t('approvals_time_left')}</span>
      {formatCountdown(until - now)}
    </span>
  );
}
