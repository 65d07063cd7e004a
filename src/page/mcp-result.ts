import type { Answer } from '../protocol/answer';
import { isObject } from '../protocol/json';
import { plainJson } from './builtins';

/**
 * One of Hatchway's answers as the result of an MCP call. A library would otherwise report it as a success, or replace
 * it with a complaint that it does not fit the tool's `outputSchema`. It keeps its own members, for callers in the page.
 */
export function asMcpResult(answer: Answer, hasOutputSchema: boolean): object {
  const { result } = answer;
  // An agent that repeats an approved call gets the outcome, whose result is what the schema describes.
  const ofSite = answer.isError ? undefined : (isObject(result) && result.structuredContent) || result;
  const structuredContent = hasOutputSchema ? ofSite : answer;
  const content = [{ type: 'text', text: plainJson(answer) }];
  return { ...answer, content, structuredContent, isError: !!answer.isError || !structuredContent };
}
