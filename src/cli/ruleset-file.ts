import { buffer } from 'node:stream/consumers';
import { fileErrorSentence, parseRulesetFile } from '../policy/parse-file';
import type { Ruleset } from '../policy/ruleset';
import { LIMITS } from '../protocol/limits';
import { openFile } from './files';

/** Reads one byte past the limit at most, which is enough to refuse a file of any size. */
export async function readRulesetFile(path: string): Promise<Ruleset> {
  const { stream } = await openFile(path, LIMITS.ruleFileBytes);
  const parsed = parseRulesetFile(await buffer(stream));
  if (!parsed.ok) throw new Error(`${path}: ${fileErrorSentence(parsed.error)}`);
  return parsed.ruleset;
}
