import assert from 'node:assert/strict';
import diff from 'microdiff';
import { isOfSite, playStory } from './scenario.js';
import { randomOf } from './scheduler.js';

const ENDINGS = ['outcome', 'rejection', 'expiry', 'staleness'];
const MOST_STOPS = 3;

/** Each call that was allowed or asked, with the events that follow from it. */
function callsOf(world) {
  const events = world.events();
  return events
    .filter(({ kind, action }) => kind === 'decision' && action !== 'refuse')
    .map((decision) => {
      const followers = events.filter(({ call }) => call === decision.seq);
      return { decision, followers, endings: followers.filter(({ kind }) => ENDINGS.includes(kind)) };
    });
}

/** What must hold however the steps fall. */
function checkPromises({ world, tabs, shop, answers }) {
  assert.deepEqual(world.errors, []);
  const events = world.events();
  const calls = callsOf(world);

  const orders = world.orders.map(({ call, kind }) => `${kind === 'undo'} ${call}`);
  assert.equal(new Set(orders).size, orders.length, 'A gate was told twice to run or undo one call.');
  for (const { call, kind, logged } of world.orders) {
    const before = events.slice(0, logged).filter((event) => event.seq === call || event.call === call);
    const has = (wanted) => before.some((event) => event.kind === wanted);
    const isCleared = { run: before[0]?.action === 'run', execute: has('approval') && has('start'), undo: has('undo') };
    assert.ok(isCleared[kind], `An order to ${kind} came before its events were stored.`);
  }
  assert.ok((shop.undone ?? 0) <= events.filter(({ status }) => status === 'STARTED').length);

  for (const { endings } of calls) {
    const story = endings.map(({ kind, status, late }) => `${status ?? kind}${late ? ' late' : ''}`).join(', ');
    assert.match(story, /^(OUTCOME_UNKNOWN, \w+( late)?|\w+)$/, 'A call has no ending, or has two.');
  }

  // The log neither claims a run that did not happen, nor denies one that did.
  const runs = tabs.flatMap((tab) => tab.runs());
  for (const tool of new Set([...runs.map(({ name }) => name), ...calls.map(({ decision }) => decision.tool)])) {
    const last = calls.filter(({ decision }) => decision.tool === tool).map(({ endings }) => endings.at(-1).status);
    const count = (...statuses) => last.filter((status) => statuses.includes(status)).length;
    const ran = runs.filter(({ name }) => name === tool).length;
    assert.ok(
      count('EXECUTED', 'FAILED') <= ran && ran <= count('EXECUTED', 'FAILED', 'OUTCOME_UNKNOWN'),
      `The log is wrong about ${tool}.`,
    );
  }

  for (const { call, answer } of answers) {
    if (call[1].steps && answer?.approval_id) assert.equal(answer.steps.length, call[1].steps.length);
    for (const { status, approval_id, corrected_input } of answer?.steps ?? [answer ?? {}]) {
      const endings =
        approval_id && !corrected_input && calls.find(({ decision }) => decision.approval_id === approval_id).endings;
      if (endings && status === 'APPROVED_EXECUTED') assert.equal(endings.at(-1).status, 'EXECUTED');
      if (endings && /STALE|REJECTED|EXPIRED/.test(status)) assert.notEqual(endings.at(-1).kind, 'outcome');
    }
  }

  const grants = world.disk.rows('grants');
  const begun = calls.filter(
    ({ followers, endings }) => followers.some(({ kind }) => kind === 'start') && endings.at(-1).kind === 'outcome',
  );
  assert.ok(grants.length <= begun.length, 'There are more grants than approved calls that started.');
  for (const { id, used } of grants) {
    const granted = calls.filter(({ decision }) => decision.decided_by.id === id);
    assert.equal(used, granted.filter(({ endings }) => endings.at(-1).status !== 'NOT_RUN').length);
  }
}

/** Numbers and times that depend on the schedule, and say nothing of how the story went. */
const INCIDENTAL = ['evidence', 'events', 'call', 'digest', 'at', 'expiresAt', 'givenAt'];

/** All that the agent, the person, the sites and a reader of the log can see. */
function courseOf({ world, tabs, answers, views }) {
  const ids = [];
  const course = {
    answers: answers.map(({ answer }) => answer),
    views,
    listings: tabs.map(({ pages }) => pages.map(({ listings }) => listings.filter(isOfSite))),
    // A read that Hatchway repeats may be repeated once more after a stop.
    runs: tabs.map((tab) => tab.runs().filter(({ name }) => name !== 'get_order' && name !== 'get_cart')),
    log: callsOf(world)
      .filter(({ decision }) => decision.via !== 'recheck')
      .map(({ decision: { tool, verdict, action, decided_by }, followers }) => [
        ...[tool, verdict, action, decided_by],
        ...followers.map(({ kind, status, reason_code }) => [kind, status, reason_code].join(' ')),
      ]),
  };
  const text = JSON.stringify(course, function (key, value) {
    // Which tools a page once had is remembered only as far as its catalog was stored.
    if (/^(no_such_tool|tool_withdrawn)$/.test(this.reason_code) && key !== 'status') return undefined;
    return INCIDENTAL.includes(key) ? undefined : value;
  });
  return text.replace(/id-\d+/g, (id) => `#${ids.includes(id) ? ids.indexOf(id) : ids.push(id) - 1}`);
}

const stopsWithin = (random, steps) => Array.from({ length: 1 + random.below(MOST_STOPS) }, () => random.below(steps));

/**
 * Plays a story calmly, once without a stop and then `variants` times under other schedules with stops, which must
 * change nothing. Then it plays it as often again with racing actions. Gives every play to `note`.
 */
export async function checkStory(story, variants, note = () => {}) {
  const random = randomOf(story + 1e6);
  const plain = await playStory(story);
  const expected = courseOf(plain);
  checkPromises(plain);
  for (let seed = 1; seed <= variants * 2; seed++) {
    const racing = seed > variants;
    const options = { seed, racing, stops: stopsWithin(random, plain.world.steps) };
    try {
      const play = await playStory(story, options);
      checkPromises(play);
      const course = racing ? expected : courseOf(play);
      if (course !== expected)
        assert.fail(`It went otherwise: ${JSON.stringify(diff(JSON.parse(expected), JSON.parse(course)).slice(0, 5))}`);
      note(play, racing);
    } catch (error) {
      throw new Error(`In playStory(${story}, ${JSON.stringify(options)}): ${error.message}`, { cause: error });
    }
  }
}
