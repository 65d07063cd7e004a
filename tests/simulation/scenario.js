// Seeded stories of an agent, a person and two sites, and what can be seen of how they went.
import { randomOf } from './scheduler.js';
import { createShop, EMAIL } from './shop.js';
import { createWorld } from './world.js';

const RULES = [
  { id: 'no-discounts', scope: { origins: ['https://other.example'], tools: ['apply_discount'] }, verdict: 'deny' },
  { id: 'two-notes', scope: { tools: ['update_note'] }, when: { rate: { calls: 2, seconds: 120 } }, verdict: 'deny' },
];

const ALLOWED = [
  ['get_order', { id: 'A1' }],
  ['get_cart', {}],
  ['get_customer', {}],
  ['get_reviews', { page: 1 }],
  ['get_report', {}],
  ['add_to_cart', { item: 'tea' }],
  ['update_note', { text: 'Hello' }],
  ['update_note', { text: EMAIL }],
];
const ASKING = [
  ['place_order', {}],
  ['charge_card', { amount: 5 }],
  ['refund_order', { id: 'A1' }],
  ['cancel_order', {}],
  ['apply_discount', {}],
  ['send_slowly', {}],
  ['close_account', {}],
];
const GRANTS = [undefined, undefined, { uses: 2 }, { minutes: 2 }, { amount: { path: '/amount', total: 12 } }];

const SITE_CHANGES = [
  (shop) => shop.finish.shift()?.({ late: EMAIL }),
  (shop) => Object.assign(shop, { state: `${shop.state}!`, total: shop.total + 1 }),
  (shop) => Object.assign(shop, { isOpen: !shop.isOpen }),
  (shop) => Object.assign(shop, { reply: () => '{"success":false,"error":"Card declined"}' }),
];

/** Each is given a number from which it makes its choices, so that the story is the same under any schedule. */
const ACTIONS = {
  call: (play, pick) => play.call(pick(play.allowed)),
  ask: (play, pick) => play.call(pick(play.asking)),
  repeat: (play, pick) => play.made.length && play.call(...pick(play.made.slice(-3))),
  plan(play, pick) {
    const steps = [play.allowed, pick([play.allowed, play.asking, play.asking]), play.asking]
      .slice(0, pick([2, 3]))
      .map(pick);
    play.call(['hatchway_invoke_capability', { steps: steps.map(([name, input]) => ({ name, input })) }]);
  },
  status(play, pick) {
    const asked = pick(play.answers.filter(({ answer }) => answer?.approval_id).slice(-2));
    if (asked) play.call(['hatchway_get_action_status', { approval_id: asked.answer.approval_id }], asked.tab, false);
  },
  approve(play, pick) {
    const pending = play.seen.cards.filter(({ state }) => state.phase === 'pending');
    const first = pick(pending);
    const cards = first?.plan ? pending.filter(({ plan }) => plan?.id === first.plan.id) : [first];
    const grant = cards.length === 1 ? pick(GRANTS) : undefined;
    if (first) play.send({ type: 'approve', requests: cards.map(({ id, digest }) => ({ id, digest })), grant });
  },
  reject(play, pick) {
    const card = pick(play.seen.cards.filter(({ state }) => state.phase === 'pending' || state.phase === 'approved'));
    if (card) play.send({ type: 'reject', ids: [card.id], choice: pick([undefined, 'check_first']) });
  },
  correct(play, pick) {
    const card = pick(play.seen.cards.filter(({ state, input }) => state.phase === 'pending' && input.amount));
    if (card) play.send({ type: 'correct', id: card.id, edits: [{ path: '/amount', value: 7 }] });
  },
  release: (play) => play.send({ type: 'release_page', site: 'shop.example' }),
  undo(play, pick) {
    const card = pick(play.seen.cards.filter(({ undo }) => undo === 'offered'));
    if (card) play.send({ type: 'undo', id: card.id });
  },
  deny(play, pick) {
    const { version, ruleset } = play.world.ownRules();
    const rule = { id: `deny-${ruleset.rules.length}`, scope: { tools: [pick(play.asking)[0]] }, verdict: 'deny' };
    play.send({
      type: 'publish_ruleset',
      ruleset: { ...ruleset, rules: [...ruleset.rules, rule] },
      basedOn: version,
      cause: 'edit',
    });
  },
  change: (play, pick) => pick(SITE_CHANGES)(play.shop),
  withdraw: (play) => play.tab.page.withdrawRefund(),
  route: (play, pick) => play.tab.page.pushState(pick(['/', '/cart'])),
  reload: (play) => play.tab.goto('/'),
  switchTab(play) {
    play.tabs[1] ??= play.world.open('https://other.example/', play.shop.site);
    play.tab = play.tabs.find((tab) => tab !== play.tab);
  },
  wait: (play, pick) => play.world.wait(pick([1500, 1500, 90_000, 400_000])),
  setClock: (play, pick) => play.world.moveClock(pick([-3_600_000, 3_600_000])),
  breakDisk({ world: { disk } }) {
    disk.fault = disk.fault ? undefined : new DOMException('Full', 'QuotaExceededError');
  },
};

export const isOfSite = (name) => !name.startsWith('hatchway_');

const weighted = (weights) => Object.entries(weights).flatMap(([name, weight]) => Array(weight).fill(name));
const CALM = weighted({
  ...{ call: 8, ask: 7, repeat: 6, plan: 2, status: 4, approve: 12, reject: 2, undo: 2 },
  ...{ correct: 2, release: 1, deny: 1, change: 4, withdraw: 1, route: 1, reload: 1, switchTab: 2, wait: 3 },
});
const RACING = [...CALM, ...weighted({ setClock: 1, breakDisk: 2, reload: 2 })];
const NEED_A_LOOK = ['approve', 'reject', 'undo', 'correct'];
const LENGTH = 8;

/**
 * Plays the story with this number. A calm one lets each action finish before the next, so that it has one right
 * course. A racing one starts the next action after any number of steps. `options` go to `createWorld`.
 */
export async function playStory(story, { racing = false, ...options } = {}) {
  const script = randomOf(story);
  const world = createWorld({ ...options, addRules: RULES });
  // Few tools, so that the actions meet each other.
  const [allowed, asking] = [ALLOWED, ASKING].map((calls) => [script.pick(calls), script.pick(calls)]);
  const shop = createShop([...allowed, ...asking].map(([name]) => name));
  const tabs = [world.open('https://shop.example/', shop.site)];
  const play = {
    ...{
      world,
      shop,
      allowed,
      asking,
      tabs,
      tab: tabs[0],
      made: [],
      answers: [],
      views: [],
      seen: { cards: [], grants: [] },
    },
    call(call, tab = play.tab, mayRepeat = true) {
      const entry = { tab, call };
      play.answers.push(entry);
      if (mayRepeat) play.made.push([call, tab]);
      tab.page.call(...call).then((answer) => Object.assign(entry, { answer }));
    },
    send: (command) => void world.person.send(command),
  };

  const look = () => world.person.look().then((seen) => Object.assign(play, { seen }));

  /** An open panel starts the next worker, which takes up what a stop has cut off. */
  async function comeToRest() {
    for (await world.settle(); !world.isWorkerRunning(); await world.settle()) look();
    const grants = world.disk.rows('grants').toSorted((a, b) => a.givenAt - b.givenAt);
    const holds = tabs.map(({ page: { hold } }) => hold && [hold.blocks, hold.scriptsPass]);
    play.views.push({ grants, holds, listed: tabs.map(({ page }) => [...page.listed].filter(isOfSite).sort()) });
  }

  const pause = () => (racing ? world.take(world.random.below(40)) : comeToRest());
  await pause();
  for (let index = 0; index < LENGTH; index++) {
    const name = index === 1 ? 'ask' : index === 2 && story % 2 ? 'approve' : script.pick(racing ? RACING : CALM);
    if (NEED_A_LOOK.includes(name)) {
      await world.until(look());
      play.views.push(play.seen.cards);
    }
    await ACTIONS[name](play, randomOf(script.below(1e9)).pick);
    await pause();
  }
  world.disk.fault = undefined;
  await comeToRest();
  for (const tab of tabs) tab.close();
  await world.wait(10_000);
  await comeToRest();
  return play;
}
