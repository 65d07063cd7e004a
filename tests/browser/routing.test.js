import { describe, expect, test } from 'vitest';
import { useHatchway } from './support/hatchway';

const h = useHatchway();
const OWN = [
  'hatchway_find_capabilities',
  'hatchway_get_action_status',
  'hatchway_get_context',
  'hatchway_invoke_capability',
];
const catalog = (count) => `
  const things = ['order', 'invoice', 'ticket', 'product', 'shipment', 'customer', 'coupon', 'supplier', 'warehouse'];
  window.controllers = {};
  for (const name of things.flatMap((thing) => ['get', 'list', 'update', 'delete'].map((verb) => verb + '_' + thing)).slice(0, ${count})) {
    controllers[name] = new AbortController();
    tool(name, { inputSchema: { type: 'object', properties: { id: { type: 'string' } } } }, { signal: controllers[name].signal });
  }`;

async function routed(more = '') {
  const tab = await h.script(catalog(36) + more);
  return {
    ...tab,
    find: (input) => tab.call(OWN[0], input),
    invoke: (input) => tab.call(OWN[3], input),
    context: () => tab.call(OWN[2]),
  };
}

test('30 tools are listed flat, and the 31st routes the document without losing the tool in use', async () => {
  const tab = await h.script(catalog(30));
  await tab.call('get_order');
  expect(await tab.names()).toHaveLength(31);
  await tab.page.evaluate(`tool('get_more')`);
  await expect.poll(tab.names).toEqual(['get_order', ...OWN]);
});

test('the person can say always or never, for a site', async () => {
  const [small, large] = [await h.script(catalog(3)), await routed()];
  await h.command({ type: 'set_routing', origin: small.origin, routing: 'always' });
  await h.command({ type: 'set_routing', origin: large.origin, routing: 'never' });
  await expect.poll(small.names).toEqual(OWN);
  await large.page.reload();
  await expect.poll(large.siteNames).toHaveLength(36);
});

test('a search lists at most six real, typed tools, also after the worker has stopped', async () => {
  const tab = await routed();
  await tab.waitFor(OWN[0]);
  await h.stopWorker();
  const { matches, domains } = await tab.find({ query: 'remove a bill' });
  expect(matches[0]).toMatchObject({ name: 'delete_invoice', risk: 'CONSEQUENTIAL' });
  expect(domains.reduce((sum, { count }) => sum + count, 0)).toBe(36);
  expect((await tab.siteNames()).length).toBeLessThanOrEqual(6);
  expect((await tab.list()).find(({ name }) => name === 'delete_invoice').inputSchema.properties).toEqual({
    id: { type: 'string' },
  });
  expect(await tab.call('delete_invoice')).toMatchObject({ status: 'APPROVAL_REQUIRED' });
  const [{ bytes }] = await h.documents(tab);
  expect(bytes.listed).toBeLessThan(bytes.flat);
});

test('a tool that was just retired says so and the way on, until the next search', async () => {
  const tab = await routed(`tool('rotate_photo')`);
  await tab.find({ query: 'rotate photo' });
  await tab.find({ query: 'get order' });
  expect(await tab.call('rotate_photo')).toMatchObject({
    status: 'TOOL_RETIRED',
    isError: true,
    next: expect.stringContaining(OWN[3]),
  });
  expect(await tab.runs()).toEqual([]);
  await tab.find({ query: 'get order' });
  expect(await tab.names()).not.toContain('rotate_photo');
});

describe('invoking by name', () => {
  test('is judged and logged as that tool', async () => {
    const tab = await routed();
    expect(await tab.invoke({ name: 'get_coupon', input: { id: 'A1' } })).toEqual({ done: 'get_coupon' });
    const answer = await tab.invoke({ name: 'delete_coupon', input: { id: 'A1' } });
    expect(answer).toMatchObject({ status: 'APPROVAL_REQUIRED', tool: 'delete_coupon' });
    await h.approve(answer);
    expect(await tab.outcome(answer)).toMatchObject({ result: { done: 'delete_coupon' } });
    expect((await h.events(tab)).filter(({ via }) => via === 'invoke').map(({ tool }) => tool)).toEqual([
      'get_coupon',
      'delete_coupon',
    ]);
  });

  test('refuses what is no tool of the site, or no invocation', async () => {
    const tab = await routed();
    for (const name of ['get_nothing', OWN[3]])
      expect(await tab.invoke({ name })).toMatchObject({ status: 'CAPABILITY_UNAVAILABLE' });
    for (const input of [
      {},
      { steps: [] },
      { name: 'get_order', input: 'x' },
      { name: 'get_order', dryRun: true },
      { steps: [{ name: 'get_order', dry_run: true }] },
      { name: 'delete_order', dry_run: 'yes' },
    ]) {
      expect(await tab.invoke(input)).toMatchObject({ status: 'VALIDATION_FAILED' });
    }
  });

  test('with dry_run gives verdicts and rules, and runs nothing', async () => {
    const tab = await routed();
    const { steps } = await tab.invoke({ steps: [{ name: 'get_order' }, { name: 'delete_order' }], dry_run: true });
    expect(steps).toMatchObject([{ verdict: 'allow' }, { verdict: 'ask', rule_id: 'risky-call' }]);
    expect([await tab.runs(), (await tab.context()).waiting]).toEqual([[], []]);
  });

  test('with steps that all are allowed runs them in order, up to the first failure', async () => {
    const tab = await routed(`tool('add_to_cart'); tool('get_broken', { execute() { throw new Error('Broken'); } })`);
    const answer = await tab.invoke({ steps: ['add_to_cart', 'get_broken', 'get_order'].map((name) => ({ name })) });
    expect(answer).toMatchObject({
      isError: true,
      steps: [{ result: { done: 'add_to_cart' } }, { status: 'FAILED' }, { name: 'get_order' }],
    });
    expect(await tab.runs()).toHaveLength(2);
  });

  test('with a step that asks holds the whole plan, which then runs in order', async () => {
    const tab = await routed(`tool('add_to_cart')`);
    const names = ['add_to_cart', 'delete_order', 'get_order'];
    const plan = { steps: names.map((name) => ({ name, input: { id: 'A1' } })) };
    const answer = await tab.invoke(plan);
    expect(answer.status).toBe('APPROVAL_REQUIRED');
    expect(await tab.invoke(plan)).toMatchObject({ repeat: true, approval_id: answer.approval_id });
    await expect(h.approve(answer.steps[1])).rejects.toThrow('out_of_order');
    expect(await tab.runs()).toEqual([]);
    await h.approve(answer.steps);
    expect(await tab.outcome(answer)).toMatchObject({
      status: 'APPROVED_EXECUTED',
      steps: names.map((done) => ({ result: { done } })),
    });
    expect((await tab.runs()).map(({ name }) => name)).toEqual(names);
  });
});

test('the context gives page, working set, requests, grants and rules, and no other origin', async () => {
  const tab = await routed();
  await h.addRules({
    id: 'two-sites',
    scope: { origins: [tab.origin, 'https://bank.example'], tools: ['list_*'] },
    verdict: 'warn',
  });
  await tab.find({ query: 'delete order' });
  await h.approve(await tab.call('delete_order'), { uses: 3 });
  const { approval_id } = await tab.invoke({ name: 'delete_ticket' });
  await expect.poll(tab.context).toMatchObject({
    page: { url: tab.url },
    working_set: expect.arrayContaining(['delete_order']),
    waiting: [{ approval_id }],
    grants: [{ tool: 'delete_order', terms: { uses: 3 } }],
    rules: expect.arrayContaining([{ id: 'two-sites', says: expect.any(String) }]),
  });
  expect(JSON.stringify(await tab.context())).not.toContain('bank.example');
});

test('a denied tool is absent from every answer, and a plan with it is refused whole', async () => {
  const tab = await routed();
  await tab.find({ query: 'delete order' });
  await h.addRules({ id: 'keep', scope: { origins: [tab.origin], tools: ['delete_order'] }, verdict: 'deny' });
  await expect.poll(tab.names).not.toContain('delete_order');
  const found = await tab.find({ query: 'delete_order' });
  const listings = await Promise.all(found.domains.map(({ name }) => tab.find({ domain: name })));
  expect(JSON.stringify([found, listings, await tab.context(), await tab.names()])).not.toContain('delete_order');
  expect(await tab.invoke({ steps: [{ name: 'get_order' }, { name: 'delete_order' }] })).toMatchObject({
    status: 'POLICY_DENIED',
  });
  expect(await tab.runs()).toEqual([]);
});

describe('an unavailable tool', () => {
  const HOOKS = `
    window.signedIn = false;
    window.repair = { name: 'select_account', input: { id: 'main' } };
    window.repairWorks = true;
    const available = () => signedIn || { reason: 'Pick an account first', repair };
    tool('export_statement', { hatchway: { available } });
    tool('pay_statement', { hatchway: { available } });
    tool('select_account', { hatchway: { available: () => repairWorks || { reason: 'No' } } });`;
  const objection = {
    reason: expect.stringContaining('Pick an account first'),
    repair: { name: 'select_account', input: { id: 'main' } },
  };

  test('is shown with its reason and repair, and refused at the call without asking anybody', async () => {
    const tab = await routed(HOOKS);
    expect((await tab.find({ query: 'export statement' })).matches[0]).toMatchObject({
      name: 'export_statement',
      available: false,
      ...objection,
    });
    for (const name of ['export_statement', 'pay_statement']) {
      expect(await tab.invoke({ name })).toMatchObject({
        status: 'CAPABILITY_UNAVAILABLE',
        isError: true,
        ...objection,
      });
    }
    expect([await tab.runs(), (await h.cards()).filter(({ place }) => place.origin === tab.origin)]).toEqual([[], []]);
  });

  test.each([
    ['does not exist', (tab) => tab.page.evaluate(`repair = { name: 'sign_in' }`)],
    ['is not available itself', (tab) => tab.page.evaluate('repairWorks = false')],
    [
      'is denied',
      ({ origin }) =>
        h.addRules({ id: 'no-repair', scope: { origins: [origin], tools: ['select_account'] }, verdict: 'deny' }),
    ],
  ])('comes without a repair that %s', async (_, change) => {
    const tab = await routed(HOOKS);
    await change(tab);
    const answer = await tab.invoke({ name: 'export_statement' });
    expect([answer.status, answer.repair]).toEqual(['CAPABILITY_UNAVAILABLE', undefined]);
  });

  test('is checked again at approval', async () => {
    const tab = await routed(`${HOOKS} signedIn = true;`);
    const answer = await tab.invoke({ name: 'pay_statement' });
    await tab.page.evaluate('signedIn = false');
    await h.approve(answer);
    expect(await tab.outcome(answer)).toMatchObject({
      status: 'APPROVAL_STALE',
      reason_code: 'unavailable',
      ...objection,
    });
    expect(await tab.runs()).toEqual([]);
  });

  test('that the page has withdrawn is shown as such', async () => {
    const tab = await routed();
    await tab.find({ query: 'get order' });
    await tab.page.evaluate('controllers.get_coupon.abort()');
    expect((await tab.find({ query: 'get_coupon' })).matches[0]).toMatchObject({
      name: 'get_coupon',
      available: false,
    });
    expect(await tab.invoke({ name: 'get_coupon' })).toMatchObject({
      status: 'CAPABILITY_UNAVAILABLE',
      reason_code: 'tool_withdrawn',
    });
  });
});

test('null means unset, for every optional member of Hatchway’s tools', async () => {
  const tab = await routed();
  const unset = { name: null, input: null, steps: null, dry_run: null };
  expect(await tab.invoke({ ...unset, name: 'get_order' })).toEqual({ done: 'get_order' });
  expect(await tab.invoke({ ...unset, steps: [{ name: 'get_ticket', input: null }] })).toEqual({
    steps: [{ name: 'get_ticket', ran: true, result: { done: 'get_ticket' } }],
  });
  expect((await tab.runs()).map(({ input }) => input)).toEqual([{}, {}]);
  expect((await tab.find({ query: 'get_order', domain: null })).matches[0].name).toBe('get_order');
  expect((await tab.find({ query: null, domain: null })).domains).not.toEqual([]);
  const answer = await tab.invoke({ ...unset, name: 'delete_order' });
  expect(await tab.outcome(answer, null)).toMatchObject({ status: 'PENDING' });

  for (const input of [unset, { steps: [{ name: null }] }, { steps: [{ name: 'get_order' }], dryrun: null }])
    expect(await tab.invoke(input)).toMatchObject({ status: 'VALIDATION_FAILED' });
});

test.each([
  ['get_order list_order update_customer', ['get_order', 'list_order', 'update_customer']],
  [
    'First `deleteCoupon`, then get_warehouse(), and at last LIST_TICKET.',
    ['delete_coupon', 'get_warehouse', 'list_ticket'],
  ],
  [
    'get_order,get_invoice,get_ticket,get_product,get_shipment,get_customer,get_coupon,list_order',
    [
      'get_order',
      'get_invoice',
      'get_ticket',
      'get_product',
      'get_shipment',
      'get_customer',
      'get_coupon',
      'list_order',
    ],
  ],
])('a search gives first every tool that it names: %s', async (query, names) => {
  const tab = await routed();
  const { matches } = await tab.find({ query });
  expect(matches.map(({ name }) => name).slice(0, names.length)).toEqual(names);
  await expect.poll(tab.siteNames).toEqual(expect.arrayContaining(names.slice(0, 6)));
});
