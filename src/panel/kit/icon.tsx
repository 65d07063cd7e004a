const RING = 'M8 1.75a6.25 6.25 0 1 0 0 12.5a6.25 6.25 0 0 0 0-12.5Z';

const PATHS = {
  chevron: 'm6 4 4 4-4 4',
  down: 'm4 6 4 4 4-4',
  key: 'M5 7a3 3 0 1 0 0 6a3 3 0 0 0 0-6ZM7.2 7.8 13 2M11 4l2 2',
  info: `${RING}M8 7.5V11M8 5v.1`,
  check: `${RING}m-2.6 6.5 1.8 1.8 3.4-3.8`,
  alert: 'M8 2 1.5 13.5h13L8 2ZM8 6.5v3M8 11.5v.1',
  clock: `${RING}M8 4.75V8l2 1.5`,
  hatch: `${RING}M8 5.5a2.5 2.5 0 1 0 0 5a2.5 2.5 0 0 0 0-5ZM8 3.75V5.5M8 10.5v1.75M3.75 8H5.5M10.5 8h1.75`,
};
export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
