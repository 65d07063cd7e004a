import { expect } from 'vitest';

/** The whole promise, for one tool: it asks, the page sees nothing, and an approval runs it once. */
export async function expectGuarded(h, agent, name = 'refund_order') {
  const answer = await agent.call(name, { id: 'A1' });
  expect(answer).toMatchObject({ status: 'APPROVAL_REQUIRED' });
  expect(await agent.runs()).toEqual([]);
  const card = await h.card(answer);
  await h.approve(answer);
  expect(
    await agent.call('hatchway_get_action_status', { approval_id: answer.approval_id, wait_ms: 20_000 }),
  ).toMatchObject({ status: 'APPROVED_EXECUTED' });
  expect(await agent.runs()).toHaveLength(1);
  return card;
}

export async function unguardedIn(h, tab) {
  return (await h.documents(tab)).flatMap(({ unguarded }) => unguarded);
}
