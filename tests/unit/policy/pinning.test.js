import { expect, test } from 'vitest';
import { departure, pinAfterUpgrade } from '../../../src/policy/pinning';

const version = (digest, risk, analyzer, more) => ({
  digest,
  profile: { analyzer, risk, hints: [], fields: [], signals: [], ...more },
});
const PIN = { origin: 'https://a.example', name: 'x', latest: 'b', accepted: [version('a', 'WRITE')] };
const changesOf = (seen, rejudged = []) =>
  departure(pinAfterUpgrade(PIN, seen, new Map(rejudged)), seen.profile).changes;

test('a new analyzer that classes the same definition otherwise has found no change', () => {
  expect(changesOf(version('a', 'CONSEQUENTIAL', 2, { signals: ['definition.secret:token'] }))).toEqual([]);
});

test('a definition that is new since the upgrade is compared with what the new analyzer makes of the old', () => {
  const rejudged = [['a', version('a', 'CONSEQUENTIAL', 2).profile]];
  expect(changesOf(version('c', 'CONSEQUENTIAL', 2), rejudged)).toEqual([]);
  expect(changesOf(version('c', 'WRITE', 2), rejudged)).toEqual(['risk']);
});

test('where the old definition is gone, only a site that has changed the tool since is held to the old class', () => {
  expect(changesOf(version('b', 'CONSEQUENTIAL', 2))).toEqual([]);
  expect(changesOf(version('b', 'CONSEQUENTIAL', 2, { fields: ['/to'] }))).toEqual(['input_fields']);
  expect(changesOf(version('c', 'CONSEQUENTIAL', 2))).toEqual(['risk']);
});

test('after the upgrade, a change of risk is seen again', () => {
  const pin = pinAfterUpgrade(PIN, version('a', 'READ', 2), new Map());
  expect(departure(pin, version('c', 'WRITE', 2).profile).changes).toEqual(['risk']);
});
