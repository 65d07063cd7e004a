import { FLOOR, HATCHWAY, NONE, withArms } from '../support/arm.js';
import { atMost, printTimes } from '../support/report.js';
import { takeTurns } from '../support/sampling.js';
import { timeCall, toolPage } from '../support/shop.js';

const SIZES = { '10 kB': 10_000, '100 kB': 100_000, '1 MB': 1_000_000 };
/** Ten times the size may take ten times as long, and a fifth more for noise. */
const LINEAR = 12;
const WORDS = 'the a with for oak brass linen lamp shelf table small large arrived late well packed fits room'.split(
  ' ',
);

const REVIEWS = {
  name: 'find_similar_reviews',
  description: 'Find product reviews that resemble the given ones.',
  inputSchema: {
    type: 'object',
    properties: {
      page: { type: 'integer' },
      reviews: {
        type: 'array',
        items: { type: 'object', properties: { sku: { type: 'string' }, text: { type: 'string' } } },
      },
    },
  },
};

export const title = 'Input and results of 10 kB, 100 kB and 1 MB';

/** Made-up reviews whose JSON is about `bytes` long. No two calls of this give the same text. */
let seed = 1;
function reviewsOf(bytes) {
  const word = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return WORDS[seed % WORDS.length];
  };
  const reviews = [];
  for (let length = 0; length < bytes; length += JSON.stringify(reviews.at(-1)).length + 1) {
    const text = Array.from({ length: 30 }, word).join(' ');
    reviews.push({ sku: `SKU-${seed % 100_000}`, stars: 1 + (seed % 5), text });
  }
  return reviews;
}

const DIRECTIONS = {
  input: (tab, bytes) => timeCall(tab, REVIEWS.name, { reviews: reviewsOf(bytes) }),
  async result(tab, bytes) {
    await tab.evaluate(`void (window.reviews = JSON.parse(${JSON.stringify(JSON.stringify(reviewsOf(bytes)))}))`);
    return timeCall(tab, REVIEWS.name, {});
  },
};

async function measureDirection(arms, direction, { sites, quick }) {
  const url = toolPage(sites, [REVIEWS], { execute: ({ page }) => ({ page, reviews: window.reviews }) });
  const tabs = await Promise.all(arms.map((arm) => arm.visit(url, [REVIEWS.name])));
  const cases = Object.values(SIZES).flatMap((bytes) =>
    arms.map((arm, at) => ({ name: arm.name, arm, sample: () => DIRECTIONS[direction](tabs[at], bytes) })),
  );
  const times = await takeTurns(cases, quick ? { rounds: 1, burst: 2, warmUp: 1 } : { rounds: 10, burst: 3 });
  const medians = Object.keys(SIZES).map((size) => {
    const [none, floor, hatchway] = times.splice(0, arms.length);
    printTimes(`${direction} of ${size}`, [none, floor, hatchway], [none, floor]);
    return hatchway.median;
  });
  return [
    atMost(`${direction} of 100 kB, × that of 10 kB`, medians[1] / medians[0], LINEAR),
    atMost(`${direction} of 1 MB, × that of 100 kB`, medians[2] / medians[1], LINEAR),
  ];
}

export function measure(options) {
  return withArms([NONE, FLOOR, HATCHWAY], async (arms) => [
    // Input goes first: after the results, it would look like data carried from another site.
    ...(await measureDirection(arms, 'input', options)),
    ...(await measureDirection(arms, 'result', options)),
  ]);
}
