// After a denial that has a remedy, the client's user gets a closed choice. Whatever they choose, the call stays denied.
import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { type JsonObject, valueAt } from '../../protocol/json';
import type { Call } from './calling';

const NEXT = {
  revise: (remedy: string) => `The user chose that you revise the call: ${remedy}`,
  stop: () => 'The user chose that you stop: do not try again, and tell them what was denied and why.',
  dismissed: (remedy: string) => remedy,
};

export async function offerRemedy(
  server: Server,
  call: Call,
  { has_remedy, ...denial }: JsonObject,
): Promise<JsonObject> {
  if (!has_remedy || !server.getClientCapabilities()?.elicitation) return denial;
  const remedy = String(denial.next);
  const choices = {
    type: 'string' as const,
    title: 'What should the agent do?',
    enum: ['revise', 'stop'],
    enumNames: ['Revise the call', 'Stop and tell me'],
  };
  const question = {
    message: `Hatchway denied ${denial.tool}. ${remedy}`,
    requestedSchema: { type: 'object' as const, properties: { choice: choices }, required: ['choice'] },
  };
  const timeout = Math.max(1, call.deadline - performance.now());
  const reply = await server.elicitInput(question, { timeout, signal: call.signal }).catch(() => undefined);
  const chosen = reply?.action === 'accept' ? reply.content?.choice : undefined;
  const choice = chosen === 'revise' || chosen === 'stop' ? chosen : 'dismissed';
  const seq = valueAt(denial, '/evidence/0');
  if (seq) await call.ask({ type: 'remedy', call: seq, choice });
  return { ...denial, user_choice: choice, next: NEXT[choice](remedy) };
}
