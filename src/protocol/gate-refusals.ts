import { type Answer, answerOf, type Wording } from './answer';

const NOT_RUN = ', so the tool did not run.';

/** The answers that the gate gives by itself, where the worker cannot or must not be asked. */
const WORDING = {
  too_many_calls: [
    'LIMIT_EXCEEDED',
    'This site has had 12,000 calls within a minute.',
    'Wait a minute, then call again.',
  ],
  worker_unreachable: [
    'UNAVAILABLE',
    `Hatchway could not decide${NOT_RUN}`,
    'Call again, and reload the page if that fails too.',
  ],
  extension_gone: ['UNAVAILABLE', `Hatchway was updated or removed${NOT_RUN}`, 'Reload the page, then call again.'],
  page_not_ready: ['UNAVAILABLE', `The page is not shown or not ready${NOT_RUN}`, 'Call again once it is.'],
  page_leaving: ['PENDING', 'The page is navigating.', 'Call again once the next page has loaded.'],
  result_unchecked: [
    'OUTCOME_UNKNOWN',
    'The tool ran, but Hatchway could not check its result.',
    'Read the state of the page before you repeat the call.',
  ],
} satisfies Record<string, Wording>;

export type GateRefusal = keyof typeof WORDING;

export function gateRefusal(tool: string, code: GateRefusal, evidence?: number[]): Answer {
  return answerOf(tool, code, WORDING[code], evidence);
}
