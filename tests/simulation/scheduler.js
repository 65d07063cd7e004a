/** Numbers from 0 to 1, the same for the same seed. */
export function randomOf(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const random = () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  random.below = (count) => Math.floor(random() * count);
  random.pick = (items) => items[random.below(items.length)];
  return random;
}

/** A timer this near can fire before a message or a write that is on its way. */
const RACING_MS = 25;

/**
 * Everything asynchronous in the simulation is a step here: a message, a read, a write or a timer. Steps of one line
 * keep their order, and the seed decides the rest. `owner` is the worker or page whose end takes a step with it.
 */
export function createScheduler(random) {
  const lines = new Map();
  const held = new Set();
  let timers = [];
  let count = 0;

  function fire() {
    const timer = timers.shift();
    scheduler.time = Math.max(scheduler.time, timer.at);
    timer.work();
  }

  const scheduler = {
    /** Time that has really passed, whatever the clock is set to. */
    time: 0,

    /** The lines that take no step for now. */
    held,

    post(line, owner, work) {
      if (!lines.has(line)) lines.set(line, []);
      lines.get(line).push({ owner, work });
    },
    setTimeout(owner, work, ms = 0) {
      const timer = { id: ++count, owner, work, at: scheduler.time + Math.max(0, ms) };
      timers.splice(timers.findLastIndex(({ at }) => at <= timer.at) + 1, 0, timer);
      return timer.id;
    },
    clearTimeout(id) {
      timers = timers.filter((timer) => timer.id !== id);
    },
    drop(owner) {
      timers = timers.filter((timer) => timer.owner !== owner);
      for (const [line, steps] of lines) {
        const left = steps.filter((step) => step.owner !== owner);
        if (left.length) lines.set(line, left);
        else lines.delete(line);
      }
    },

    /** Takes one step, but no timer that is due after `horizon`. False if there is none. */
    step(horizon) {
      const at = timers[0]?.at ?? Infinity;
      const ready = [...lines].filter(([line]) => !held.has(line));
      const choice = random.below(ready.length + (at <= Math.min(horizon, scheduler.time + RACING_MS) ? 0.3 : 0));
      if (choice < ready.length) {
        const [line, steps] = ready[choice];
        const { work } = steps.shift();
        if (!steps.length) lines.delete(line);
        work();
      } else if (at <= horizon) fire();
      else return false;
      return true;
    },
  };
  return scheduler;
}
