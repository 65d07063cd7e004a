import { z } from 'zod';
import type { Json } from '../../protocol/json';
import { type RiskScan, type Scan, SIGNAL_TYPES } from '../../protocol/signals';
import { RISKS } from '../../protocol/tool';

export const seq = z.int().min(1).meta({ id: 'positiveInteger' });
export const sha256 = z.string().regex(/^[0-9a-f]{64}$/);

/** What was read from JSON is JSON, so there is nothing to walk. */
export const json = z.custom<Json>((value) => value !== undefined);

export const kept = z
  .object({
    digest: z.string(),
    bytes: z.int(),
    value: json.optional(),
    excerpt: z.string().optional(),
    redacted: z.literal(true).optional(),
  })
  .meta({ id: 'kept', description: 'An input or result, after redaction: the whole value, an excerpt, or neither.' });

export const decidedBy = z.discriminatedUnion('by', [
  z.object({ by: z.literal('rule'), id: z.string() }),
  z.object({ by: z.literal('grant'), id: z.string() }),
  z
    .object({ by: z.enum(['pause', 'hatchway']) })
    .describe('pause: the person paused the site. hatchway: a limit or a fault, named by reason_code.'),
]);

const signalType = z.enum(SIGNAL_TYPES);
const analyzed = { analyzer: z.string(), version: z.number(), digest: z.string() };

export const scan: z.ZodType<Scan> = z
  .object({
    ...analyzed,
    covers: z.array(signalType),
    signals: z.array(
      z.object({
        type: signalType,
        confidence: z.number(),
        kind: z.string().optional(),
        path: z.string().optional(),
        span: z.tuple([z.number(), z.number()]).optional(),
        amount: z.number().optional(),
        source: z.string().optional(),
      }),
    ),
  })
  .meta({ id: 'receipt' });

export const riskScan: z.ZodType<RiskScan> = z.object({
  ...analyzed,
  risk: z.enum(RISKS),
  confidence: z.number(),
  reason: z.string(),
});
