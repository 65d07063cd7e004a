import { z } from 'zod';
import { assertionSchema } from './assertion';
import { agentCommands } from './commands/agents';
import { approvalCommands } from './commands/approvals';
import { logCommands } from './commands/log';
import { passkeyCommands } from './commands/passkey';
import { rolloutCommands } from './commands/rollout';
import { ruleCommands } from './commands/rules';
import { siteCommands } from './commands/sites';

/** All that the side panel can ask of the worker. No other sender may send any of it. */
const commandSchema = z.discriminatedUnion('type', [
  // One list for each subject.
  ...agentCommands,
  ...approvalCommands,
  ...logCommands,
  ...passkeyCommands,
  ...rolloutCommands,
  ...ruleCommands,
  ...siteCommands,
]);
export type Command = z.infer<typeof commandSchema>;
export type CommandOf<T extends Command['type']> = Extract<Command, { type: T }>;

export const fromPanelSchema = z.strictObject({
  id: z.int(),
  command: commandSchema,
  assertion: z.optional(assertionSchema),
});
export type FromPanel = z.infer<typeof fromPanelSchema>;
