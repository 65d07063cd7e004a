import { signal } from '@preact/signals';
import { useState } from 'preact/hooks';

const round = signal(0);

/** Lets every busy button take a press again. For a command that stays open, but now waits on the person's choice. */
export function freeButtons(): void {
  round.value++;
}

/** Whether a button's work is under way, and the function that marks it so. */
export function useBusy(): [boolean, (work: Promise<unknown>) => Promise<unknown>] {
  const [press, setPress] = useState<{ round: number }>();
  function during(work: Promise<unknown>): Promise<unknown> {
    const mine = { round: round.peek() };
    setPress(mine);
    return work.finally(() => setPress((latest) => (latest === mine ? undefined : latest)));
  }
  return [!!press && press.round === round.value, during];
}
