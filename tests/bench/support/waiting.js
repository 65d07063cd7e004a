import { setTimeout as sleep } from 'node:timers/promises';

const PATIENCE_MS = 60_000;

export async function inTime(promise, what) {
  let timer;
  const late = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Error(`Gave up waiting for ${what}.`)), PATIENCE_MS);
  });
  return Promise.race([promise, late]).finally(() => clearTimeout(timer));
}

/** Polls, so it is for setting up and never for what is timed. Gives the first truthy value. */
export async function until(look, what) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(20)) {
    const value = await look();
    if (value) return value;
  }
  throw new Error(`Gave up waiting for ${what}.`);
}
