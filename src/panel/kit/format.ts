// Numbers and times in the person's locale. A time is milliseconds since the epoch, or ISO 8601.
export function formatNumber(value: number): string {
  return value.toLocaleString(undefined, { maximumFractionDigits: 6 });
}

export function formatBytes(bytes: number): string {
  const power = bytes < 1024 ? 0 : Math.min(3, Math.floor(Math.log2(bytes) / 10));
  return (bytes / 1024 ** power).toLocaleString(undefined, {
    style: 'unit',
    unit: ['byte', 'kilobyte', 'megabyte', 'gigabyte'][power],
    unitDisplay: power ? 'short' : 'long',
    maximumFractionDigits: 1,
  });
}

/** The time of day, with the date unless it is today. */
export function formatTime(time: number | string, precision: 'minutes' | 'seconds' = 'minutes'): string {
  const date = new Date(time);
  return date.toLocaleString(undefined, {
    dateStyle: date.toDateString() === new Date().toDateString() ? undefined : 'medium',
    timeStyle: precision === 'seconds' ? 'medium' : 'short',
  });
}

/** "15 minutes", "1 hour", "7 days": in the largest unit that divides it. */
export function formatMinutes(minutes: number): string {
  const [unit, size] = minutes % 1440 === 0 ? ['day', 1440] : minutes % 60 === 0 ? ['hour', 60] : ['minute', 1];
  return (minutes / size).toLocaleString(undefined, { style: 'unit', unit, unitDisplay: 'long' });
}

/** "4:05", or "7:59:05". */
export function formatCountdown(milliseconds: number): string {
  const seconds = Math.max(0, Math.ceil(milliseconds / 1000));
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60].slice(seconds < 3600 ? 1 : 0);
  return parts.map((part, at) => String(part).padStart(at ? 2 : 1, '0')).join(':');
}
