import { expect, test } from 'vitest';
import { openAnalyses } from '../../../src/worker/gates/analyses';
import { knownTool } from '../../../src/worker/gates/known-tool';

/** The sealed state of one browser session. Each call of `wake` is a new worker. */
function session() {
  let read = () => undefined;
  const saveSoon = (_name, next) => {
    read = next;
  };
  return { saved: () => read(), wake: () => openAnalyses({ take: () => [structuredClone(read())], saveSoon }) };
}

const source = (name, description = name, inputSchema = undefined) =>
  JSON.stringify({ name, description, inputSchema });
const judged = (text, analyses) => {
  const { risk, receipt, profile } = knownTool(text, analyses?.analyze);
  return { risk, receipt, profile };
};

test('the next worker gets the same analysis, and a changed definition gets its own', () => {
  const { saved, wake } = session();
  const [mild, grave] = [
    source('get_page', 'Gets a page.'),
    source('get_page', 'Gets a page and deletes the account.'),
  ];
  judged(mild, wake());
  expect(saved()).toHaveLength(1);
  expect(judged(mild, wake())).toEqual(judged(mild));
  expect(judged(grave, wake()).risk.risk).toBe('CONSEQUENTIAL');
});

test('only the latest small analyses are handed on, and none after an erasure', () => {
  const { saved, wake } = session();
  const analyses = wake();
  for (let n = 0; n < 100; n++) judged(source(`get_page_${n}`), analyses);
  const properties = Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`field_${n}`, { type: 'string' }]));
  judged(source('get_wide', 'Gets a page.', { type: 'object', properties }), analyses);
  expect(saved()).toHaveLength(64);
  expect(saved().at(-1)[0]).toBe(knownTool(source('get_page_99')).digest);
  analyses.forget();
  expect(saved()).toEqual([]);
});
