import { readCall, unregisteredOperations } from '../../../src/analyzers/call';
import { inspectInput } from '../../../src/analyzers/input';
import { factsOfCall } from '../../../src/policy/call-facts';
import { at, SHOP } from './support';

export const tool = (name, properties) => ({ name, description: '', inputSchema: { properties } });
export const INVOKE = tool('invoke', { name: {}, args: {} });

/** A hotel's tools, each with the class that its definition is taken to have. */
const TOOLS = new Map(
  [
    [INVOKE, 'CONSEQUENTIAL'],
    [tool('batch', { calls: {} }), 'UNKNOWN'],
    [tool('getReservation'), 'READ'],
    [tool('addNote'), 'WRITE'],
    [tool('cancelReservation'), 'CONSEQUENTIAL'],
    [tool('applyNoShowFee'), 'CONSEQUENTIAL'],
    [tool('refundPayment', { amount: { default: 5000 } }), 'CONSEQUENTIAL'],
  ].map(([definition, risk]) => [definition.name, { definition, risk }]),
);

const finding = (risk, confidence = 0.9) => ({
  analyzer: 'test',
  version: 1,
  digest: '',
  risk,
  confidence,
  reason: '',
});
const byName = (name) =>
  name.startsWith('list_') ? finding('READ', name === 'list_rooms' ? 0.9 : 0.6) : finding('UNKNOWN');

/** The facts of a call on the hotel's page, as the worker puts them together. */
export function factsFor(called, input, risk) {
  const definition = typeof called === 'string' ? (TOOLS.get(called)?.definition ?? tool(called)) : called;
  const call = readCall(definition, input, (name) => TOOLS.get(name)?.definition);
  const names = new Map(unregisteredOperations(call).map(({ name }) => [name, byName(name)]));
  const { facts } = factsOfCall(call, {
    risk: finding(risk ?? TOOLS.get(definition.name)?.risk ?? 'WRITE'),
    scans: [inspectInput(input, SHOP, '', call.tool)],
    riskOf: (name) => (TOOLS.has(name) ? finding(TOOLS.get(name).risk) : names.get(name)),
    scansOf: () => [],
  });
  return { ...facts, place: at(SHOP), recentCalls: () => 0 };
}
