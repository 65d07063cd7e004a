import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isArmed, isGesture, observe } from '../../../src/panel/kit/arming';

const STILL = { subject: 'a', visible: true, x: 160, y: 500, cardTop: 80, scrollTop: 200, scrollHeight: 2000 };

/** The watch on a control that has stood still from time 0, after each of `changes` a second apart. */
function watchAfter(...changes) {
  const first = observe(undefined, STILL, 0);
  return changes.reduce((watch, change, index) => observe(watch, { ...STILL, ...change }, 1000 * (index + 1)), first);
}

describe('arming', () => {
  test('a control arms after 500 ms in place, and no sooner', () => {
    expect(isArmed(watchAfter(), 499)).toBe(false);
    expect(isArmed(watchAfter(), 500)).toBe(true);
  });

  test('a press that began before arming does not count, however late it ends', () => {
    expect(isArmed(watchAfter({}, {}), 300)).toBe(false);
  });

  test.each([
    ['its digest changes', { subject: 'b' }],
    ['a card above it leaves', { cardTop: 20, y: 440, scrollHeight: 1940 }],
    ['its card moves under a button that sticks', { cardTop: 20 }],
    ['its own card grows', { y: 560 }],
    ['the panel is resized', { x: 200 }],
    ['a card below it leaves and the panel scrolls by itself', { y: 700, scrollTop: 0, scrollHeight: 800 }],
  ])('it starts again when %s', (_, change) => {
    expect(isArmed(watchAfter(change), 1499)).toBe(false);
    expect(isArmed(watchAfter(change), 1500)).toBe(true);
  });

  test.each([
    ['the person scrolls', { y: 300, scrollTop: 400 }],
    ['the person scrolls under a button that sticks', { scrollTop: 400 }],
    ['a new card arrives below it', { scrollHeight: 2600 }],
  ])('it stays armed when %s', (_, change) => {
    expect(isArmed(watchAfter(change), 1000)).toBe(true);
  });

  test('time out of sight does not count', () => {
    expect(isArmed(watchAfter({ visible: false }), 9000)).toBe(false);
    expect(isArmed(watchAfter({ visible: false }, {}), 2499)).toBe(false);
  });

  test('an armed control has shown one subject in one place for the whole of the last 500 ms', () => {
    const look = fc.record({
      after: fc.integer({ min: 1, max: 400 }),
      subject: fc.constantFrom('a', 'a', 'a', 'b'),
      visible: fc.constantFrom(true, true, true, false),
      cardTop: fc.constantFrom(80, 80, 80, 300),
    });
    const property = fc.property(fc.array(look, { minLength: 1, size: 'medium' }), (looks) => {
      let now = 0;
      let watch;
      const seen = [];
      for (const { after, ...change } of looks) {
        now += after;
        watch = observe(watch, { ...STILL, ...change }, now);
        seen.push({ at: now, change });
        if (!isArmed(watch, now)) continue;
        const from = seen.findLastIndex(({ at }) => at <= now - 500);
        expect(from).toBeGreaterThanOrEqual(0);
        for (const earlier of seen.slice(from)) expect(earlier.change).toEqual({ ...change, visible: true });
      }
    });
    fc.assert(property, { seed: 7 });
  });
});

describe('a gesture', () => {
  const press = { at: 0, held: false };

  test('is a trusted click that follows a press on the same control', () => {
    expect(isGesture({ isTrusted: true }, press)).toBe(true);
  });

  test('is not a synthetic click, a click with no press, or a held key', () => {
    expect(isGesture({ isTrusted: false }, press)).toBe(false);
    expect(isGesture({ isTrusted: true }, undefined)).toBe(false);
    expect(isGesture({ isTrusted: true }, { ...press, held: true })).toBe(false);
  });
});
