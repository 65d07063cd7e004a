import { expect, test } from 'vitest';
import { transition } from '../../../src/calls/transition';

const page = { documentId: 'd', tabId: 1, frameId: 0, visit: 0 };

/** The tasks that a new worker gives for a running request, once its gate has greeted it so. */
function tasksAfter(tickets) {
  const request = { kind: 'request', seq: 1, events: [1], page, ticket: 't', state: { phase: 'running' } };
  const state = { calls: new Map([[1, request]]), documents: new Map(), given: new Map() };
  const { effects } = transition(state, { type: 'greeted', page, connection: 'c', ...tickets }, 0, 2);
  return effects.map(({ task }) => task);
}

test.each([
  ['is given again if the gate still holds the input', { held: ['t'], running: [] }, ['execute']],
  ['is not if the call is running', { held: [], running: ['t'] }, []],
  ['is not if the call has run, and its copy is held for an undo', { held: ['t'], running: ['t'] }, []],
])('the order to run %s', (_, tickets, tasks) => {
  expect(tasksAfter(tickets)).toEqual(tasks);
});
