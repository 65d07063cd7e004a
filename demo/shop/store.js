import { diff } from './changes.js';

/** Holds the shop's state, in memory only: a reload starts over. */
export function createStore(initial) {
  let state = initial;
  const listeners = new Set();

  /** Runs `work` on a copy of the state and leaves the shop as it was. */
  function fork(work) {
    const copy = structuredClone(state);
    const result = work(copy);
    return { copy, result, changes: diff(state, copy) };
  }

  return {
    get state() {
      return state;
    },
    fork,
    /** All or nothing: if `work` throws, nothing has changed. */
    change(work) {
      const { copy, result, changes } = fork(work);
      state = copy;
      if (changes.length > 0) for (const listener of listeners) listener(changes);
      return result;
    },
    onChange(listener) {
      listeners.add(listener);
    },
  };
}
