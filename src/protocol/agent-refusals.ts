import { type Answer, answerOf, type Wording } from './answer';

const TELL = 'Tell the user, who can change this under Agents in the Hatchway side panel.';
const CHECK = 'Do not repeat the call; read the page to see what happened, and tell the user.';

/** The answers that only an agent on `hatchway mcp` gets. */
const WORDING = {
  pairing_required: [
    'PAIRING_REQUIRED',
    'This agent is not paired with Hatchway, so nothing was done.',
    'Show the user the code, and ask them to approve the card with the same code in the Hatchway side panel. Then call again.',
  ],
  no_longer_paired: [
    'PAIRING_REQUIRED',
    'This agent is no longer paired, so it is not told how its call ended. A call that had started runs on.',
    'Do not call again unless the user asks you to.',
  ],
  pairing_rejected: [
    'PAIRING_REQUIRED',
    'The user rejected the pairing.',
    'Do not call again unless the user asks you to.',
  ],
  too_many_pairings: [
    'PAIRING_REQUIRED',
    'Too many agents are waiting to be paired.',
    'Ask the user to answer those first.',
  ],
  agent_forbidden: ['POLICY_DENIED', "The user's organisation does not admit this agent.", 'Tell the user.'],
  out_of_scope: ['POLICY_DENIED', 'This agent may not use that site.', TELL],
  no_site_access: [
    'UNAVAILABLE',
    'The browser does not give Hatchway access to all sites, so nothing was done.',
    'Ask the user to open the Hatchway side panel, which offers to switch site access on.',
  ],
  no_such_tab: [
    'CAPABILITY_UNAVAILABLE',
    'There is no such tab that this agent may use.',
    'Use a tab from list_tabs or open_page.',
  ],
  bad_address: [
    'VALIDATION_FAILED',
    'Only a whole http or https address can be opened.',
    'Correct the url and call again.',
  ],
  several_frames: ['VALIDATION_FAILED', 'The steps of a plan must be tools of one document.', 'Call them one by one.'],
  page_left: [
    'OUTCOME_UNKNOWN',
    'The call was dispatched, and the page navigated or closed before it answered.',
    'Do not repeat the call; use read_page and list_tools to see where the tab is now.',
  ],
  browser_unreachable: [
    'UNAVAILABLE',
    'Hatchway cannot be reached, so nothing was done.',
    'Ask the user to open their browser and the Hatchway side panel, then call again. If that does not help, they can run hatchway doctor.',
  ],
  lost_while_waiting: [
    'UNAVAILABLE',
    'The connection to the browser ended while the call waited, and it had not been approved. If the browser has closed, it will never run.',
    'Once the browser is open, call get_action_status with this approval_id before you call again.',
  ],
  still_running: [
    'OUTCOME_UNKNOWN',
    'The call was dispatched, and has not answered yet. If it is a form, it may be waiting for the user to send it.',
    CHECK,
  ],
  access_ended_first: ['APPROVAL_STALE', 'This agent has lost its access to the site, and the call did not run.', TELL],
  access_ended: [
    'RESULT_WITHHELD',
    'The call was dispatched, and this agent has since lost its access to the site.',
    TELL,
  ],
  too_large_for_mcp: [
    'LIMIT_EXCEEDED',
    'The call ran, but its result does not fit an MCP message of 10 MB.',
    'Do not repeat it as it is; if it only reads, ask for less.',
  ],
  lost_after_dispatch: ['OUTCOME_UNKNOWN', 'The connection to the browser ended after the call was dispatched.', CHECK],
} satisfies Record<string, Wording>;

export function agentRefusal(tool: string, code: keyof typeof WORDING): Answer {
  return answerOf(tool, code, WORDING[code]);
}
