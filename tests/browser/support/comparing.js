import { expect } from 'vitest';
import { useHatchway } from './hatchway';

/** Two browsers for a test file: one with the extension, and one without. */
export function useBothBrowsers() {
  const guarded = useHatchway();
  const plain = useHatchway({ extensionPath: undefined });

  /** Runs `observe` with and without the extension, expects the same, and gives it. */
  async function same(observe) {
    const [withIt, without] = await Promise.all([guarded, plain].map(observe));
    expect(withIt).toEqual(without);
    return without;
  }

  return { guarded, plain, same };
}
