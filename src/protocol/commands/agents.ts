import { z } from 'zod';

const name = z.string().max(40);
/** Origin patterns. Without them, any site. */
const origins = z.array(z.string().max(300)).min(1).max(1000).optional();

export const agentCommands = [
  z.strictObject({ type: z.literal('pair_agent'), id: z.string().max(100), origins }),
  z.strictObject({ type: z.literal('reject_agent'), id: z.string().max(100) }),
  z.strictObject({ type: z.literal('scope_agent'), name, origins }),
  z.strictObject({ type: z.literal('revoke_agent'), name }),
] as const;
