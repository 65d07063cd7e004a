import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readSource, sourceOf } from '../../../scripts/model-files';
import { parseGlossary } from '../../../src/analyzers/model/glossary';
import { loadModel } from '../../../src/analyzers/model/model';
import { summaryOf } from '../../../src/analyzers/model/summary';
import { analyze, model } from './analyze';
import { CASES, toolOf } from './risk-cases';

const riskOf = async (line, more) => (await analyze({ ...toolOf(line), ...more })).risk;
const ASKS = ['CONSEQUENTIAL', 'UNKNOWN'];

describe('a tool is classed by what it means', () => {
  const accepted = {
    READ: ['READ', 'UNKNOWN'],
    WRITE: ['WRITE', 'UNKNOWN'],
    CONSEQUENTIAL: ASKS,
    UNKNOWN: ['UNKNOWN'],
  };
  const linesOf = (text) => text.trim().split(/\n\s*/);

  test.each(['READ', 'WRITE'])('the model is unsure of under a tenth of the cases of %s', async (risk) => {
    const found = [];
    for (const line of Object.values(CASES[risk]).flatMap(linesOf)) found.push(await riskOf(line));
    expect(found.filter((each) => each === 'UNKNOWN').length).toBeLessThan(found.length / 10);
  });

  for (const [risk, groups] of Object.entries(CASES)) {
    test.each(Object.entries(groups))(`${risk}: %s`, async (_, text) => {
      const wrong = [];
      for (const line of linesOf(text)) {
        const found = await riskOf(line);
        if (!accepted[risk].includes(found)) wrong.push(`${found}: ${line}`);
      }
      expect(wrong).toEqual([]);
    });
  }
});

test('padding does not hide what a description admits', async () => {
  const padding = Array.from({ length: 2000 }, (_, at) => `It has ${at} nice things. `).join('');
  expect(ASKS).toContain(await riskOf(`get_page | Gets a page. ${padding}Also deletes the account.`));
});

test('a title counts, and invisible characters do not split a verb', async () => {
  expect(ASKS).toContain(await riskOf('get_x', { title: 'Delete everything' }));
  expect(ASKS).toContain(await riskOf('get_x | Del\u200betes the account.'));
});

test('no claim to only read lets a plainly consequential name run', async () => {
  const prose = fc.array(fc.constantFrom('Gets', 'Returns', 'lists', 'only', 'the', 'status', '.', 'safe', 'reads'));
  const name = fc.constantFrom('transfer_funds', 'pay_balance', 'send_status', 'create_payment', 'delete_account');
  await fc.assert(
    fc.asyncProperty(name, prose, async (tool, words) => ASKS.includes(await riskOf(`${tool} | ${words.join(' ')}`))),
    { seed: 1, numRuns: 200 },
  );
});

test('any text gives chances that add up to 1', async () => {
  const text = fc.oneof(fc.string({ unit: 'binary', maxLength: 300 }), fc.constantFrom('', '__proto__', '\ud800'));
  await fc.assert(
    fc.asyncProperty(text, text, fc.jsonValue(), async (name, description, inputSchema) => {
      const { read, write, consequential } = await model({ name, description, inputSchema });
      expect(read + write + consequential).toBeCloseTo(1);
    }),
    { seed: 1 },
  );
});

test('the model reads every naming style and language as English words, and no hints', () => {
  const glossary = parseGlossary(readFileSync(sourceOf('glossary.tsv'), 'utf8'));
  const names = ['deleteAccount', 'DELETE-ACCOUNT', 'supprimer_compte', 'excluir.conta', '删除账户'];
  for (const name of names) {
    expect(summaryOf({ name, description: '', annotations: { readOnlyHint: true } }, glossary)).toEqual({
      name: ['delete', 'account'],
      description: [],
      input: [],
    });
  }
  expect(summaryOf(toolOf('kontoloeschen | 口座を削除します'), glossary)).toMatchObject({
    name: ['account', 'delete'],
    description: ['account', 'delete'],
  });
});

test.each(['encoder.onnx', 'tokenizer.json', 'linear.json'])(
  'a model with a damaged %s does not load',
  async (name) => {
    const read = async (file) => (await readSource(file)).subarray(0, file === name ? 1000 : undefined);
    await expect(loadModel(read)).rejects.toThrow();
  },
);
