// For tests that tell one story: an agent and a person whose every act is played until all has come to rest.
import { createShop } from './shop.js';
import { createWorld } from './world.js';

const STATUS = 'hatchway_get_action_status';

/** `options` go to `createWorld`. */
export async function startShop(options) {
  const world = createWorld(options);
  const shop = createShop();
  const done = async (promise) => {
    const value = await world.until(promise);
    await world.settle();
    return value;
  };

  async function open(url = 'https://shop.example/', site = shop.site) {
    const tab = world.open(url, site);
    await world.settle();
    const call = (name, input) => done(tab.page.call(name, input));
    return Object.assign(tab, {
      call,
      plan: (...names) => call('hatchway_invoke_capability', { steps: names.map((name) => ({ name })) }),
      outcome: ({ approval_id }, wait_ms = 0) => call(STATUS, { approval_id, wait_ms }),
      ran: () => tab.runs().map(({ name }) => name),
    });
  }

  /** A look that wakes the worker comes before that has taken up what a stop cut off. */
  async function look() {
    const [wasRunning, stopped] = [world.isWorkerRunning(), world.stopped];
    const seen = await done(world.person.look());
    return wasRunning && stopped === world.stopped ? seen : look();
  }
  const cardsOf = async ({ approval_id }) =>
    (await look()).cards.filter(({ id, plan }) => id === approval_id || plan?.id === approval_id);
  const send = (command) => done(world.person.send(command));
  /** The command that approves the request or plan of an answer. */
  const approval = async (answer, grant) => {
    const requests = (await cardsOf(answer)).map(({ id, digest }) => ({ id, digest }));
    return { type: 'approve', requests, grant };
  };

  const tab = await open();
  const session = {
    ...{ world, shop, tab, open, send, approval, look },
    card: async (answer) => (await cardsOf(answer))[0],
    grants: async () => (await look()).grants,
    approve: async (answer, grant) => send(await approval(answer, grant)),
    reject: ({ approval_id }, choice) => send({ type: 'reject', ids: [approval_id], choice }),
    /** Calls, approves and gives the outcome, which is then collected. */
    async approved(name, input, grant) {
      const answer = await tab.call(name, input);
      await session.approve(answer, grant);
      return tab.outcome(answer);
    },
    /** The log's events about one tool, as `kind`, or as the status of an outcome. */
    story: (tool) =>
      world
        .events()
        .filter((event) => event.tool === tool && event.kind !== 'registration')
        .map(({ kind, status }) => (kind === 'outcome' ? status : kind)),
  };
  return session;
}

/**
 * Plays `act` after `prepare` again and again, with the worker stopped one step later each time, until the stop comes
 * after its end. `check` is given the session, and what `act` gave.
 */
export async function atEveryStep({ options, prepare, act, check }) {
  for (let step = 0, steps = Infinity; step <= steps; step++) {
    const session = await startShop({ ...options, seed: step });
    const prepared = await prepare?.(session);
    const first = session.world.steps;
    session.world.stopIn(step);
    const result = await act(session, prepared);
    if (step === 0) steps = session.world.steps - first;
    await check(session, result, prepared);
  }
}
