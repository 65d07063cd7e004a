// Reads the managed policy's keys other than the ruleset. No error quotes a value, since errors are logged.

import { canonical } from '../protocol/canonical';
import { type Collector, collectorOf } from '../protocol/forwarding';
import type { Json } from '../protocol/json';
import { MOST_DAYS } from '../protocol/limits';
import { NO_TEAM, type Team } from '../protocol/team';

type Values = Record<string, unknown>;
type Reject = (key: string, cause: string) => undefined;

const LABEL = /^[^\p{Cc}\p{Cs}\p{Bidi_Control}]{1,200}$/u;
const COLLECTOR_PARTS = ['collector_headers', 'collector_inputs', 'collector_results'];
const DROPPED =
  'It is in "expected_keys", but is not set. The browser drops a key that is misnamed or of the wrong type.';

/** The browser gives no sign of a value that it dropped, so an admin lists the keys that must be there. */
function missingKeys(values: Values): string[] {
  const expected = typeof values.expected_keys === 'string' ? values.expected_keys.split(/[\s,]+/) : [];
  return expected.filter((key) => key !== '' && !Object.hasOwn(values, key));
}

function collectorIn(values: Values, reject: Reject): Collector | undefined {
  const { collector: address, collector_headers: headers = '', collector_inputs, collector_results } = values;
  if (address === undefined)
    return COLLECTOR_PARTS.some((key) => values[key])
      ? reject('collector', 'It is not set, but its options are.')
      : undefined;
  if (typeof address !== 'string') return reject('collector', 'It must be text.');
  if (typeof headers !== 'string') return reject('collector_headers', 'It must be text.');
  const form = { address, headers, inputs: collector_inputs === true, results: collector_results === true };
  const bare = collectorOf({ ...form, headers: '' });
  if (typeof bare === 'string') return reject('collector', bare);
  const collector = collectorOf(form);
  return typeof collector === 'string' ? reject('collector_headers', collector) : collector;
}

/** A lock that cannot be read is at its strictest, so that a mistake in the policy costs no event. */
export function teamOf(values: Values): Team {
  const faults = new Map(missingKeys(values).map((key) => [key, DROPPED]));
  const reject: Reject = (key, cause) => void (faults.has(key) || faults.set(key, cause));

  function label(key: string): string | undefined {
    const value = values[key];
    if (value === undefined) return undefined;
    if (typeof value === 'string' && LABEL.test(value.trim())) return value.trim();
    return reject(key, 'It must be one line of 1 to 200 characters.');
  }

  function lock(key: string): boolean {
    if (values[key] !== undefined && typeof values[key] !== 'boolean') reject(key, 'It must be true or false.');
    return values[key] === true || faults.has(key);
  }

  function days(key: string): number | undefined {
    const value = values[key];
    if (typeof value === 'number' && Number.isInteger(value) && value >= 1 && value <= MOST_DAYS) return value;
    if (value !== undefined) reject(key, `It must be a whole number from 1 to ${MOST_DAYS}.`);
    return faults.has(key) ? MOST_DAYS : undefined;
  }

  const [device, person] = [label('device_label'), label('person_label')];
  const team = {
    collector: collectorIn(values, reject),
    labels: { ...(device && { device }), ...(person && { person }) },
    leastDays: days('least_retention_days'),
    isLogLocked: lock('lock_log'),
    isPasskeyRequired: lock('require_passkey'),
  };
  const [fault] = faults;
  return fault ? { ...team, error: `"${fault[0]}": ${fault[1]}` } : team;
}

export function isSameTeam(a: Team = NO_TEAM, b: Team = NO_TEAM): boolean {
  return canonical(a) === canonical(b);
}

/** For the log, under the policy's own names. Of the collector it has only the origin. */
export function loggedTeam({ collector, labels, leastDays, isLogLocked, isPasskeyRequired }: Team): Json {
  return {
    ...(collector && {
      collector: new URL(collector.url).origin,
      collector_inputs: collector.inputs,
      collector_results: collector.results,
    }),
    ...(labels.device && { device_label: labels.device }),
    ...(labels.person && { person_label: labels.person }),
    ...(leastDays && { least_retention_days: leastDays }),
    lock_log: isLogLocked,
    require_passkey: isPasskeyRequired,
  };
}
