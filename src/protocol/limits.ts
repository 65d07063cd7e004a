const kB = 1024;
const MB = 1024 * kB;
const SECOND = 1000;
const MINUTE = 60 * SECOND;

/** The limits of the public contract. Sizes are bytes of UTF-8 JSON. */
export const LIMITS = {
  inputBytes: MB,
  inputDepth: 64,
  definitionBytes: 256 * kB,
  definitionDepth: 200,
  /** All definitions of one document together. */
  catalogBytes: 32 * MB,
  resultBytes: 8 * MB,
  toolsPerDocument: 5000,
  ruleFileBytes: 2 * MB,
  /** What `hatchway classify` reads. */
  toolFileBytes: 16 * MB,
  toolsPerFile: 50_000,
  bracketsPerFile: 1_000_000,
  pendingPerSite: 20,
  /** In characters. */
  note: 500,
  callsPerSitePerMinute: 12_000,
  /** A document with more tools than this is routed. */
  flatTools: 30,
  workingSet: 6,
} as const;

export const TIMES = {
  /** An approved call that has not answered by then no longer holds up its tab. Its result is still taken, as late. */
  longestRun: 5 * MINUTE,
  /** How long a page stays held after a no. */
  holdAfterNo: 5 * MINUTE,
  /** How long after an approved call the site's own confirmation can be answered on a held page. */
  confirmation: 2 * MINUTE,
  /** A repeat gets a request's outcome for this long after the outcome was first collected... */
  repeatAfterCollection: MINUTE,
  /** ...and for this long at most. */
  outcomeLife: 30 * MINUTE,
  longestStatusWait: 20 * SECOND,
  /** How long a control must have been visible and in place before a press counts. */
  arming: 500,
} as const;

export function byteLength(text: string): number {
  return /[^ -~]/.test(text) ? new TextEncoder().encode(text).length : text.length;
}

export function isLargerThan(text: string, bytes: number): boolean {
  // A UTF-16 unit takes one to three bytes, so most texts need no encoding.
  return text.length > bytes || (text.length * 3 > bytes && byteLength(text) > bytes);
}

/** The longest retention that can be given in days. */
export const MOST_DAYS = 36_500;
