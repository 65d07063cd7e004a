import { canonical } from '../../protocol/canonical';
import { digestOfText } from '../../protocol/digest';
import { isDeeperThan, type Json } from '../../protocol/json';
import { byteLength, LIMITS } from '../../protocol/limits';
import type { Scan } from '../../protocol/signals';
import type { Kept } from './event';

/** `whole`: a small value whole, and an excerpt of a large one. Every level keeps the digest and the size. */
export const KEEP_LEVELS = ['digest', 'excerpt', 'whole'] as const;
export type KeepLevel = (typeof KEEP_LEVELS)[number];

/** Replay needs whole inputs; results are only read by people. */
const WHOLE_BYTES = { input: 8192, result: 2048 };
const EXCERPT_LENGTH = 256;

/** `value` must be redacted already. The digest is that of its RFC 8785 text. */
export function keep(value: Json, level: KeepLevel, what: 'input' | 'result'): Kept {
  const isDeep = isDeeperThan(value, LIMITS.inputDepth);
  const text = canonical(value);
  const kept = { digest: digestOfText(text), bytes: byteLength(text) };
  if (level === 'digest') return kept;
  if (level === 'whole' && !isDeep && kept.bytes <= WHOLE_BYTES[what]) return { ...kept, value };
  return { ...kept, excerpt: text.slice(0, EXCERPT_LENGTH).replace(/[\ud800-\udbff]$/, '') };
}

/** An amount is a piece of the input, so it is dropped where only the input's digest is kept. */
export function keepScans(scans: Scan[], { value, excerpt }: Kept): Scan[] {
  if (value !== undefined || excerpt !== undefined) return scans;
  return scans.map((scan) => ({ ...scan, signals: scan.signals.map(({ amount, ...signal }) => signal) }));
}
