const MESSAGES = {
  disk_full: 'The disk is full, so Hatchway cannot write its log.',
  database: 'Hatchway cannot write its log, because its database failed.',
};

/** Nothing of the failed commit was stored. `message` is a sentence for the person or the agent. */
export class LogError extends Error {
  override readonly name = 'LogError';
  override readonly cause: keyof typeof MESSAGES;

  constructor(readonly fault: unknown) {
    // Under the quota a full disk is a QuotaExceededError; past it, an UnknownError in the storage engine's words.
    const cause = /QuotaExceeded|no.space|(disk|database).*full|full.disk/i.test(String(fault))
      ? 'disk_full'
      : 'database';
    super(MESSAGES[cause]);
    this.cause = cause;
  }
}
