/** Needed only when the rules change, so it is loaded with `import()`: the rules in force are stored parsed. */

import { z } from 'zod';
import { issueSentence, issueWording } from '../../policy/issue-wording';
import { fileErrorSentence, parseRulesetText, TOO_LARGE } from '../../policy/parse-file';
import type { InvalidManaged } from '../../policy/policy';
import { type Ruleset, type Versioned, versioned } from '../../policy/ruleset';
import { rulesetSchema } from '../../policy/ruleset-schema';
import { digestOfText } from '../../protocol/digest';
import { isLargerThan, LIMITS } from '../../protocol/limits';
import { CommandError } from '../commands';

const teamSchema = z.object({
  labels: z.object({ device: z.string().optional(), person: z.string().optional() }),
  leastDays: z.number().optional(),
  isLogLocked: z.boolean(),
  isPasskeyRequired: z.boolean(),
  error: z.string().optional(),
});

export const mirrorSchema = z.object({
  ruleset: rulesetSchema,
  managedText: z.string().optional(),
  team: teamSchema.optional(),
});

export function checkedRuleset(candidate: unknown): Ruleset {
  const text = JSON.stringify(candidate) ?? '';
  if (isLargerThan(text, LIMITS.ruleFileBytes)) throw new CommandError('invalid_ruleset', TOO_LARGE.cause);
  const { data, error } = rulesetSchema.safeParse(candidate, { error: issueWording });
  if (data) return data;
  throw new CommandError('invalid_ruleset', `${error.issues.slice(0, 1).map(issueSentence)}.`);
}

/** An invalid setting beside the ruleset makes the whole policy invalid. */
export function parseManaged(text = '', settingError?: string): Versioned | InvalidManaged {
  if (settingError) return { version: digestOfText(settingError), error: settingError };
  const parsed = parseRulesetText(text);
  if (parsed.ok) return versioned(parsed.ruleset);
  const missing = 'The policy has no "ruleset", or it is not one string. The browser drops a value of another type.';
  return { version: digestOfText(text), error: text === '' ? missing : fileErrorSentence(parsed.error) };
}
