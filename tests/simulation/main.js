// npm run simulate -- [STORIES] [FIRST]
import { checkStory } from './checks.js';

/** Each story is played this often calmly, and as often with racing actions. */
const VARIANTS = 25;

const [stories = 2000, first = 0] = process.argv.slice(2).map(Number);
const totals = { calm: 0, racing: 0, stops: 0, steps: 0 };
const began = performance.now();

for (let story = first; story < first + stories; story++) {
  await checkStory(story, VARIANTS, ({ world }, racing) => {
    totals[racing ? 'racing' : 'calm']++;
    totals.stops += world.stopped;
    totals.steps += world.steps;
  });
  if ((story + 1) % 200 === 0) console.log(`${story + 1 - first} of ${stories} stories`);
}
const seconds = Math.round((performance.now() - began) / 1000);
console.log(
  `${totals.calm} calm and ${totals.racing} racing interleavings held, with ${totals.stops} stops in ${totals.steps} steps (${seconds} s).`,
);
