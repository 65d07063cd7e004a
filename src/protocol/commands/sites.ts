import { z } from 'zod';
import { ROUTING_SWITCHES } from '../panel-state';

/** The top origin of a tab. */
const origin = z.string().max(500);
const documentId = z.string().max(100);

export const siteCommands = [
  /** From now on the worker sends this panel the `TabView` of this tab. */
  z.strictObject({ type: z.literal('watch_tab'), tabId: z.int() }),
  z.strictObject({ type: z.literal('describe_tool'), documentId, name: z.string().max(128) }),
  z.strictObject({ type: z.literal('try_task'), documentId, query: z.string().max(2000) }),
  z.strictObject({ type: z.literal('set_routing'), origin, routing: z.enum(ROUTING_SWITCHES) }),
  z.strictObject({ type: z.literal('pause_site'), origin, minutes: z.int().min(1).max(10_080).optional() }),
  z.strictObject({ type: z.literal('resume_site'), origin }),
  z.strictObject({ type: z.literal('release_page'), site: z.string().max(500) }),
  /** Without an `origin`, for all sites. */
  z.strictObject({ type: z.literal('set_hold'), isOn: z.boolean(), origin: origin.optional() }),
] as const;
