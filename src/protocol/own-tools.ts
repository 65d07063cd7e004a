import { TIMES } from './limits';
import type { ToolDefinition } from './tool';

export const STATUS_TOOL = 'hatchway_get_action_status';
export const CONTEXT_TOOL = 'hatchway_get_context';
export const FIND_TOOL = 'hatchway_find_capabilities';
export const INVOKE_TOOL = 'hatchway_invoke_capability';

const text = { type: 'string' };
const object = { type: 'object' };
const readOnly = { readOnlyHint: true };

export const STATUS_DEFINITION: ToolDefinition = {
  name: STATUS_TOOL,
  description:
    'Get the outcome of a call that answered APPROVAL_REQUIRED. Tell the user it waits in the Hatchway side panel, then call this with wait_ms until the status is not PENDING.',
  inputSchema: {
    ...object,
    properties: { approval_id: text, wait_ms: { type: 'integer', minimum: 0, maximum: TIMES.longestStatusWait } },
    required: ['approval_id'],
  },
  annotations: readOnly,
};

/** Offered beside the status tool where a document is routed. Every byte here is paid for in the agent's context. */
export const ROUTING_DEFINITIONS: ToolDefinition[] = [
  {
    name: FIND_TOOL,
    description:
      'This site has more tools than are listed. Search here first; the best matches become listed tools. Word the query like a tool name, one action and its object ("cancel subscription"), without ids or backstory. On a miss, try a synonym, or pass a domain from the answer to list all its tools.',
    inputSchema: { ...object, properties: { query: text, domain: text } },
    annotations: readOnly,
  },
  {
    name: INVOKE_TOOL,
    description:
      'Run any tool of this site by name, listed or not. Or pass steps, to have several calls approved together and run in order. dry_run gives the verdicts and input schemas, and runs nothing.',
    inputSchema: {
      ...object,
      properties: {
        name: text,
        input: object,
        steps: { type: 'array', items: { ...object, properties: { name: text, input: object }, required: ['name'] } },
        dry_run: { type: 'boolean' },
      },
    },
  },
  {
    name: CONTEXT_TOOL,
    description: 'Get the page, its listed tools, calls waiting for approval, grants, and the rules that apply here.',
    inputSchema: { ...object, properties: {} },
    annotations: readOnly,
  },
];
