import { expect, test } from 'vitest';
import { admitsAgent, agentPolicyOf, isInScope } from '../../../src/policy/agent-scope';

const SHOP = 'https://shop.example';
const BANK = 'https://bank.example';

test.each([
  [{}, true],
  [{ pairing: false }, false],
  [{ agent_names: 'cursor, Codex' }, true],
  [{ agent_names: 'cursor' }, false],
  [{ agent_names: '' }, false],
  [{ agent_names: 'codex, no/name' }, false],
  [{ agent_sites: 'shop.example/cart' }, false],
])('under the policy %j, that codex is admitted is %s', (values, isAdmitted) => {
  expect(admitsAgent(agentPolicyOf(values), 'codex')).toBe(isAdmitted);
});

test.each([
  ['any site, without a list', {}, undefined, SHOP, SHOP, true],
  ['a site off its list', {}, ['shop.example'], BANK, BANK, false],
  ['a frame off its list', {}, ['shop.example'], BANK, SHOP, false],
  ['a listed frame in a page that is not', {}, ['shop.example'], SHOP, BANK, false],
  ["a site on its list and off the admin's", { agent_sites: 'shop.example' }, ['bank.example'], BANK, BANK, false],
  ['a local file', {}, ['*'], 'file://', 'file://', false],
  ["a page of the browser's", {}, undefined, 'chrome://settings', 'chrome://settings', false],
])('scope decides on %s', (_, values, origins, origin, topOrigin, isIn) => {
  expect(isInScope(agentPolicyOf(values), { name: 'codex', origins }, { origin, topOrigin })).toBe(isIn);
});
