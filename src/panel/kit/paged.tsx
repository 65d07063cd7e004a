import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from './buttons';
import { t } from './text';

const LARGEST_STEP = 500;

/** The first of many `items`, and a button that says how many are left. `always` picks those that never wait. */
export function usePaged<T>(items: T[], first: number, always?: (item: T) => boolean): [T[], ComponentChildren] {
  const [count, setCount] = useState(first);
  const shown = items.filter((item, index) => index < count || always?.(item));
  const rest = items.length - shown.length;
  const more = rest > 0 && (
    <Button kind="link" onPress={() => setCount(count + Math.min(LARGEST_STEP, count * 4))}>
      {t('kit_show_more', rest)}
    </Button>
  );
  return [shown, more];
}
