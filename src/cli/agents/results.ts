// Puts the worker's replies into MCP's shape.
import { type CallToolResult, CallToolResultSchema } from '@modelcontextprotocol/sdk/types.js';
import type { AgentReply } from '../../protocol/agent-messages';
import { agentRefusal } from '../../protocol/agent-refusals';
import { isObject, type JsonObject, parseJson } from '../../protocol/json';
import { FIND_TOOL, STATUS_TOOL } from '../../protocol/own-tools';
import type { Returned } from '../../protocol/report';

/** The SDK's clients take 10 MB a message, so a large value goes out once and not twice. */
const LARGEST_TWICE = 1_000_000;
const LARGEST_MESSAGE = 10_000_000;
const MCP_MEMBERS = ['content', 'structuredContent', 'isError', '_meta'];

const asText = (text: string) => ({ content: [{ type: 'text' as const, text }] });

/** Hatchway's answers name its WebMCP tools, which have other names here. */
function renamed(answer: JsonObject): JsonObject {
  const { next } = answer;
  if (typeof next !== 'string') return answer;
  return { ...answer, next: next.replaceAll(STATUS_TOOL, 'get_action_status').replaceAll(FIND_TOOL, 'list_tools') };
}

function ofObject(value: JsonObject): CallToolResult {
  const text = JSON.stringify(value);
  const brief = () => `${text.slice(0, 1000)}… (cut here, and whole in structuredContent)`;
  return { ...asText(text.length > LARGEST_TWICE ? brief() : text), structuredContent: value };
}

const fits = (result: CallToolResult) => Buffer.byteLength(JSON.stringify(result)) < LARGEST_MESSAGE;

function ofSite(returned: Returned): CallToolResult {
  if (returned.kind === 'threw') return { ...asText(`The tool failed: ${returned.message}`), isError: true };
  if (returned.kind === 'undefined') return asText('The tool ran, and returned nothing.');
  const value = returned.kind === 'json' ? parseJson(returned.text) : undefined;
  // As a text, each quote of a long list would take two characters.
  if (Array.isArray(value) && !fits(asText(returned.text))) return ofObject({ result: value });
  if (!isObject(value)) return asText(returned.text);
  // A record of the site's own may have a `content` too.
  const isMcp = Array.isArray(value.content) && Object.keys(value).every((key) => MCP_MEMBERS.includes(key));
  const { data } = isMcp ? CallToolResultSchema.safeParse(value) : {};
  return data
    ? { content: data.content, structuredContent: data.structuredContent, isError: data.isError }
    : { ...ofObject(value), ...(value.isError === true && { isError: true }) };
}

const ofOwn = (answer: JsonObject) => ({ ...ofObject(renamed(answer)), isError: answer.isError === true });

/** A larger message would end the client's connection. */
export function resultOf(tool: string, reply: AgentReply): CallToolResult {
  const result = 'site' in reply ? ofSite(reply.site) : ofOwn(reply.own);
  return fits(result) ? result : ofOwn(agentRefusal(tool, 'too_large_for_mcp'));
}
