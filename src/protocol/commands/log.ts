import { z } from 'zod';
import { keepingSchema } from '../../log/format/keeping';
import { collectorFormSchema } from '../forwarding';

export const logCommands = [
  z.strictObject({ type: z.literal('set_keeping'), keeping: keepingSchema }),
  /** `site` is as `siteOf` gives it. The answer is `{ removed }`, a number of events. */
  z.strictObject({ type: z.literal('erase_site'), site: z.string().min(1).max(500) }),
  z.strictObject({
    type: z.literal('label_call'),
    call: z.int().min(1),
    label: z.enum(['should_not_have_run', 'fine']),
  }),
  /** `null` switches forwarding off. */
  z.strictObject({ type: z.literal('set_collector'), form: z.nullable(collectorFormSchema) }),
  z.strictObject({ type: z.literal('retry_forwarding') }),
] as const;
