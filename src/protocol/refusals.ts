import { type Answer, answerOf, type Wording } from './answer';
import { FIND_TOOL, INVOKE_TOOL } from './own-tools';

const SEE_PANEL = 'Tell the user to look at the Hatchway side panel, then call again.';

const SMALLER = 'Send a smaller input.';

const WORDING = {
  input_too_large: ['LIMIT_EXCEEDED', 'The input is larger than 1 MB.', SMALLER],
  input_too_deep: ['LIMIT_EXCEEDED', 'The input is nested more than 64 levels deep.', SMALLER],
  result_too_large: [
    'LIMIT_EXCEEDED',
    'The tool ran, but its result is larger than 8 MB.',
    'Do not repeat a change; to read, ask for less data.',
  ],
  bad_invocation: [
    'VALIDATION_FAILED',
    'The input needs either a name with an input object, or 1 to 20 steps of that form, and has no other member but dry_run.',
    'Correct the input and call again.',
  ],
  tool_retired: [
    'TOOL_RETIRED',
    'A later search took this tool off the list.',
    `Run it by name with ${INVOKE_TOOL}, or list it again with ${FIND_TOOL}.`,
  ],
  tool_changed: [
    'CAPABILITY_UNAVAILABLE',
    'The page withdrew or changed the tool before it could run.',
    'List the tools again, then decide whether to repeat the call.',
  ],
  too_many_pending: [
    'LIMIT_EXCEEDED',
    'This site already has 20 calls waiting for approval.',
    'Ask the user to answer those first.',
  ],
  no_such_tool: [
    'CAPABILITY_UNAVAILABLE',
    'This page has no tool of that name.',
    `Look for the right tool with ${FIND_TOOL}.`,
  ],
  tool_withdrawn: [
    'CAPABILITY_UNAVAILABLE',
    'The page has withdrawn this tool.',
    'Go back to where the page offered it, or use another tool.',
  ],
  site_unavailable: [
    'CAPABILITY_UNAVAILABLE',
    'The site says that this tool is not available now.',
    'Make the call in repair if there is one, then try again.',
  ],
  bad_input: ['VALIDATION_FAILED', "The input does not fit this tool's schema.", 'Correct the input and call again.'],
  unknown_approval: [
    'VALIDATION_FAILED',
    'This tab and site have no such request, or it ended over 30 minutes ago.',
    'Use the approval_id of an APPROVAL_REQUIRED answer, in the tab that gave it.',
  ],
  result_withheld: [
    'RESULT_WITHHELD',
    'The tool ran, but a rule withholds its result.',
    'Do not repeat the call; tell the user.',
  ],
  disk_full: [
    'UNAVAILABLE',
    'The disk is full, so Hatchway could not log the call and the tool did not run.',
    SEE_PANEL,
  ],
  database: [
    'UNAVAILABLE',
    "Hatchway's database failed, so the call was not logged and the tool did not run.",
    SEE_PANEL,
  ],
  internal_error: ['UNAVAILABLE', 'Hatchway failed while it judged the call, so the tool did not run.', SEE_PANEL],
} satisfies Record<string, Wording>;

export function refusal(tool: string, code: keyof typeof WORDING, evidence?: number[]): Answer {
  return answerOf(tool, code, WORDING[code], evidence);
}
