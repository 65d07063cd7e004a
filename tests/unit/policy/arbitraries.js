import fc from 'fast-check';
import { STAGES } from '../../../src/policy/rule';
import { FRAMES, RISKS, VERDICTS } from '../../../src/protocol/tool';
import { ruleset } from './support';

// The pools are small, so that rules and calls meet often.
const ORIGINS = ['https://a.example', 'https://b.a.example', 'http://localhost:3000'];
const TOOLS = ['get_a', 'pay'];
const SIGNALS = ['input.secret', 'input.schema_violation', 'definition.changed'];

const oneOf = (values) => fc.constantFrom(...values);
const someOf = (values) => fc.subarray([...values], { minLength: 1 });
const seldom = (arbitrary) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 2 }, arbitrary);
const plain = (fields) => fc.record(fields).map((record) => JSON.parse(JSON.stringify(record)));

const origins = someOf([...ORIGINS, '*.a.example', 'a.example', 'localhost', '*']);
const tools = someOf([...TOOLS, 'get_*']);
const confidence = oneOf([0, 0.5, 1]);
const comparison = oneOf([
  { path: '/n', op: 'greater_than', value: 5 },
  { path: '/n', op: 'not_one_of', value: [1, 2] },
  { path: '/n', op: 'absent' },
  { path: '/n', op: 'present' },
  { path: '/n', op: 'at_least', value: 1 },
  { path: '/n', op: 'equals', value: 9 },
  { path: '/n', op: 'one_of', value: [9, 'x'] },
]);

export const anyRule = plain({
  scope: seldom(
    plain({
      origins: seldom(origins),
      except_origins: seldom(origins),
      tools: seldom(tools),
      except_tools: seldom(tools),
      frames: seldom(someOf(FRAMES)),
    }),
  ),
  when: plain({
    risk: seldom(someOf(RISKS)),
    signals: seldom(
      fc.array(plain({ type: oneOf(SIGNALS), min_confidence: confidence }), { minLength: 1, maxLength: 2 }),
    ),
    arguments: seldom(fc.tuple(comparison)),
    rate: seldom(plain({ calls: oneOf([1, 3]), seconds: fc.constant(60) })),
  }),
  verdict: oneOf(VERDICTS),
  passkey: seldom(fc.constant(true)),
  stage: seldom(oneOf(STAGES)),
}).map(({ passkey, ...rule }) => (passkey && rule.verdict === 'ask' ? { ...rule, passkey } : rule));

export const anyRuleset = plain({
  rules: fc.array(anyRule, { maxLength: 6 }),
  mode: seldom(fc.constant('allowlist')),
  allowlist: fc.array(plain({ origins, tools: seldom(tools) }), { maxLength: 3 }),
  classes: fc.array(plain({ origin: oneOf(ORIGINS), tool: oneOf(TOOLS), risk: oneOf(RISKS) }), { maxLength: 1 }),
}).map(({ rules, ...rest }) =>
  ruleset(
    rules.map((rule, index) => ({ id: `r${index}`, ...rule })),
    rest,
  ),
);

const scan = plain({
  covers: fc.oneof(fc.constant(SIGNALS), fc.subarray(SIGNALS)),
  signals: fc.array(plain({ type: oneOf(SIGNALS), confidence }), { maxLength: 2 }),
});

export const anyCall = plain({
  place: plain({ origin: oneOf(ORIGINS), topOrigin: oneOf(ORIGINS), frame: oneOf(FRAMES) }),
  tool: oneOf(TOOLS),
  risk: oneOf(RISKS),
  definitionRisk: seldom(oneOf(['READ'])),
  scans: fc.tuple(scan),
  input: oneOf([{}, { n: 1 }, { n: 9 }, { n: '9' }]),
  count: oneOf([0, 2, 5]),
}).map(({ count, ...facts }) => ({ definitionRisk: facts.risk, ...facts, recentCalls: () => count }));
