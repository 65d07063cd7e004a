const CHANNEL = 'hatchway-log';

/** The writer goes past Dexie, so `liveQuery` does not see the log grow. */
export function announceChange(): void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.postMessage(null);
  channel.close();
}

/** Calls `listener` when the log has changed, a few times a second at most. Gives a function that stops. */
export function watchLog(listener: () => void): () => void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.onmessage = () => listener();
  return () => channel.close();
}
