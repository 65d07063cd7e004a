import type { ToolDefinition } from '../../protocol/tool';
import type { DescriptionReadings } from './description';
import type { Reading } from './effects';
import { is, verbOf } from './words';

const STORES =
  /\b(?:sav(?:e|es|ed|ing)|writes?|written|disk|local|folder|director(?:y|ies)|(?:export|background) job|asynchronous|e-?mail(?:s|ed)? it)\b/i;
const TICKS = /^checks? .{0,60}\b(?:off|as (?:done|complete))/i;
const RUNS_STATEMENTS = /^(?:run|execute)s? .{0,24}\b(?:sql|graphql|cypher)\b/i;
const CHANGING_STATEMENT = /\b(?:INSERT|UPDATE|DELETE)\b|\bmutations?\b/;
const SAYS_READ_ONLY = /read[- ]only|only select|select[- ]only/i;
const ISSUES_UPLOAD = /upload[_.-]?(?:url|link|session|token)/i;

/** Whether a download or an export leaves something behind. */
export function stores(reading: Reading | undefined, description: string): boolean {
  return is(verbOf(reading), 'fetches') && STORES.test(description);
}

/** Tools with a reading verb that change something all the same. */
export function doesMoreThanRead(
  { name, description }: ToolDefinition,
  { lead, opening }: DescriptionReadings,
): boolean {
  const takesAnyStatement =
    RUNS_STATEMENTS.test(opening) && CHANGING_STATEMENT.test(description) && !SAYS_READ_ONLY.test(description);
  return takesAnyStatement || stores(lead, description) || TICKS.test(opening) || ISSUES_UPLOAD.test(name);
}
