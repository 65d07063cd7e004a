import { type Answer, answerOf, type Wording } from './answer';
import { FIND_TOOL, INVOKE_TOOL } from './own-tools';

const SMALLER = 'Send a smaller input.';

/** The answers that the gate gives by itself, where the worker cannot or need not be asked. */
const WORDING = {
  input_too_large: ['LIMIT_EXCEEDED', 'The input is larger than 1 MB.', SMALLER],
  input_too_deep: ['LIMIT_EXCEEDED', 'The input is nested more than 64 levels deep.', SMALLER],
  too_many_calls: [
    'LIMIT_EXCEEDED',
    'This site has had 12,000 calls within a minute.',
    'Wait a minute, then call again.',
  ],
  bad_invocation: [
    'VALIDATION_FAILED',
    'The input needs either a name with an input object, or 1 to 20 steps of that form.',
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
  worker_unreachable: [
    'UNAVAILABLE',
    'Hatchway could not decide on the call, so the tool did not run.',
    'Call again; if that fails too, ask the user to reload the page.',
  ],
  extension_gone: [
    'UNAVAILABLE',
    'Hatchway was updated or removed while this page was open, so the tool did not run.',
    'Reload the page, then call again.',
  ],
  page_inactive: [
    'UNAVAILABLE',
    'The page is not being shown, so the tool did not run.',
    'Call again once it is shown.',
  ],
  result_too_large: [
    'LIMIT_EXCEEDED',
    'The tool ran, but its result is larger than 8 MB.',
    'Do not repeat a change; to read, ask for less data.',
  ],
  result_unchecked: [
    'OUTCOME_UNKNOWN',
    'The tool was started, but Hatchway could not check its result.',
    'Read the state of the page before you repeat the call.',
  ],
} satisfies Record<string, Wording>;

export type GateRefusal = keyof typeof WORDING;

export const GATE_REFUSALS = Object.keys(WORDING) as GateRefusal[];

export function gateRefusal(tool: string, code: GateRefusal, evidence?: number[]): Answer {
  const answer = answerOf(tool, code, WORDING[code], evidence);
  // The one refusal that comes after the tool has run.
  if (code === 'result_too_large') delete answer.isError;
  return answer;
}
