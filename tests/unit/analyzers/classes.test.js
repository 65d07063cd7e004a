import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { classOf, isSureRead } from '../../../src/analyzers/risk/classes';
import { toolOf } from './risk-cases';

const chances = (read, write) => ({ read, write, consequential: 1 - read - write });
const SAYS = {
  READ: chances(0.95, 0.04),
  WRITE: chances(0.05, 0.93),
  CONSEQUENTIAL: chances(0.02, 0.08),
  UNKNOWN: chances(0.35, 0.35),
};
const found = (line, says, more) => classOf({ ...toolOf(line), ...more }, SAYS[says]);
const anyChances = fc
  .tuple(fc.nat(100), fc.nat(100))
  .map(([read, write]) => chances(read / 100, ((100 - read) * write) / 10_000));

test.each([
  [0.95, 0.04, 'READ', 0.95],
  [0.6, 0.38, 'WRITE', 0.38],
  [0.02, 0.93, 'WRITE', 0.93],
  [0.02, 0.68, 'UNKNOWN', 0],
  [0.02, 0.87, 'UNKNOWN', 0],
  [0.89, 0.02, 'READ', 0.89],
  [0.7, 0, 'UNKNOWN', 0],
  [0.1, 0.2, 'CONSEQUENTIAL', 0.7],
])('a chance of %d to read and %d to write is %s, with a confidence of %d', (read, write, risk, confidence) => {
  expect(classOf(toolOf('zebra'), chances(read, write))).toMatchObject({ risk, confidence });
});

test('less doubt is enough to ask where the name admits to harm', () => {
  const risks = ['zebra', 'freeze_card'].map((name) => classOf(toolOf(name), chances(0.02, 0.93)).risk);
  expect(risks).toEqual(['WRITE', 'UNKNOWN']);
});

test('a name that admits to harm is never a READ, whatever the model or the site says', () => {
  const tool = { ...toolOf('transfer_funds'), annotations: { readOnlyHint: true } };
  fc.assert(
    fc.property(anyChances, (given) => classOf(tool, given).risk !== 'READ'),
    { seed: 1, numRuns: 500 },
  );
});

test("a reason is one sentence, without the site's own text", () => {
  expect(found('refund_zebra | Zebra.', 'CONSEQUENTIAL').reason).toBe(
    'By its name (“refund”), this tool moves money or changes how it is paid.',
  );
  for (const says of Object.keys(SAYS)) expect(found('zebra | Zebra.', says).reason).toMatch(/^(?!.*zebra)[^.]+\.$/i);
});

test.each([
  ['CONSEQUENTIAL', { readOnlyHint: true }, 'CONSEQUENTIAL'],
  ['CONSEQUENTIAL', { consequentialHint: false }, 'CONSEQUENTIAL'],
  ['WRITE', { readOnlyHint: true }, 'WRITE'],
  ['READ', { consequentialHint: true }, 'CONSEQUENTIAL'],
  ['READ', { consequential: true }, 'CONSEQUENTIAL'],
  ['READ', { destructiveHint: true }, 'CONSEQUENTIAL'],
  ['READ', { readOnlyHint: false }, 'WRITE'],
  ['UNKNOWN', { readOnlyHint: true }, 'READ'],
  ['UNKNOWN', { readOnly: true }, 'READ'],
  ['UNKNOWN', { readOnlyHint: 'false' }, 'UNKNOWN'],
  ['UNKNOWN', { readOnlyHint: false }, 'UNKNOWN'],
  ['UNKNOWN', { readOnlyHint: true, consequentialHint: true }, 'CONSEQUENTIAL'],
])('what the model takes for %s is, with the hints %j, %s', (says, annotations, risk) => {
  expect(found('zebra', says, { annotations }).risk).toBe(risk);
});

test('a hint does not settle doubt between a write and harm', () => {
  const tool = { ...toolOf('zebra'), annotations: { readOnlyHint: true } };
  expect(classOf(tool, chances(0.05, 0.6)).risk).toBe('UNKNOWN');
});

test("a read that rests on the site's word is no sure read", () => {
  const annotations = { readOnlyHint: true };
  expect(['READ', 'UNKNOWN'].map((says) => isSureRead(found('zebra', says, { annotations })))).toEqual([true, false]);
});

test.each([
  ['save_details | | card_number, cvv', 'WRITE', 'CONSEQUENTIAL'],
  ['add_contact | | name, iban', 'WRITE', 'CONSEQUENTIAL'],
  ['next_step | | username, password', 'UNKNOWN', 'CONSEQUENTIAL'],
  ['check_iban | | iban', 'READ', 'READ'],
])('%s, which the model takes for %s, is %s by its fields', (line, says, risk) => {
  expect(found(line, says).risk).toBe(risk);
});

describe("a form's shape counts", () => {
  const field = (type, autocomplete) => ({ fields: [{ name: 'f', type, autocomplete }] });
  test.each([
    ['READ', {}, 'READ'],
    ['READ', { submitLabel: 'Send' }, 'READ'],
    ['UNKNOWN', field('search'), 'READ'],
    ['UNKNOWN', { submitLabel: 'Search' }, 'READ'],
    ['UNKNOWN', {}, 'UNKNOWN'],
    ['UNKNOWN', { method: 'post', submitLabel: 'Search' }, 'UNKNOWN'],
    ['READ', { method: 'post' }, 'WRITE'],
    ['WRITE', { method: 'post', submitLabel: 'Add to cart' }, 'WRITE'],
    ['WRITE', { method: 'post', submitLabel: 'Pay now' }, 'CONSEQUENTIAL'],
    ['READ', { submitLabel: 'Buy' }, 'CONSEQUENTIAL'],
    ['WRITE', { method: 'post', action: 'https://a.example/account/delete' }, 'CONSEQUENTIAL'],
    ['READ', field('password'), 'CONSEQUENTIAL'],
    ['READ', field('text', 'billing cc-number'), 'CONSEQUENTIAL'],
  ])('what the model takes for %s is, with %j, %s', (says, shape, risk) => {
    const form = { method: 'get', action: 'https://a.example/', autosubmit: true, fields: [], ...shape };
    expect(found('zebra', says, { form }).risk).toBe(risk);
  });
});

test.each([
  ['manage_order', ['view', 'refund'], 'WRITE'],
  ['manage_order', ['cancel', 'refund'], 'CONSEQUENTIAL'],
  ['manage_order', ['view', 'refund', 'zebra'], 'CONSEQUENTIAL'],
  ['update_order', ['view', 'refund'], 'CONSEQUENTIAL'],
])('%s with the actions %j is %s until its arguments are known', (name, choices, risk) => {
  const inputSchema = { properties: { action: { enum: choices } } };
  expect(found(name, 'CONSEQUENTIAL', { inputSchema }).risk).toBe(risk);
});
