import { fileErrorSentence, parseRulesetFile, TOO_LARGE } from '../policy/parse-file';
import type { Ruleset } from '../policy/ruleset';
import { LIMITS } from '../protocol/limits';
import { bytesUpTo, openFile } from './files';

export async function readRulesetFile(path: string): Promise<Ruleset> {
  const { stream } = await openFile(path);
  const bytes = await bytesUpTo(stream, LIMITS.ruleFileBytes);
  if (!bytes) throw new Error(`${path}: ${fileErrorSentence(TOO_LARGE)}`);
  const parsed = parseRulesetFile(bytes);
  if (!parsed.ok) throw new Error(`${path}: ${fileErrorSentence(parsed.error)}`);
  return parsed.ruleset;
}
