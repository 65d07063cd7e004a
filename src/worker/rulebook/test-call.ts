// The tester. Its call is prepared and assessed by the code that judges a real one, and then nothing is done.
import { definitionDigest } from '../../analyzers/definition';
import { riskReasonOf } from '../../policy/call-facts';
import { describeRule } from '../../policy/describe';
import { describeRuling } from '../../policy/describe-ruling';
import { departure } from '../../policy/pinning';
import { isHidden } from '../../policy/queries';
import { isDeeperThan, isObject, parseJson } from '../../protocol/json';
import { LIMITS } from '../../protocol/limits';
import type { CommandOf } from '../../protocol/panel-commands';
import { siteOf } from '../../protocol/site';
import type { TestedCall } from '../../protocol/test-call';
import type { Place, Risk } from '../../protocol/tool';
import { type Assessment, assess } from '../calls/assess';
import { prepare } from '../calls/prepare';
import { CommandError } from '../commands';
import type { Core } from '../core';
import { connectGate, type GateDocument } from '../gates/gate';
import { know, type OfferedTool, toolScans } from '../gates/known-tool';

type Test = CommandOf<'test_call'>;

const NO_TAB = -1;

/** An open document that has the tool. Unless a frame was asked for, a main page is preferred. */
function openDocument({ documents }: Core, { origin, topOrigin, tool }: Test): GateDocument | undefined {
  const offering = documents.all().filter(({ place, tools }) => place.origin === origin && tools.has(tool));
  if (topOrigin) return offering.findLast(({ place }) => place.frame !== 'top' && place.topOrigin === topOrigin);
  return offering.findLast(({ place }) => place.frame === 'top') ?? offering.at(-1);
}

function placeOf({ origin, topOrigin }: Test): Place {
  if (!topOrigin) return { origin, topOrigin: origin, frame: 'top' };
  return { origin, topOrigin, frame: origin === topOrigin ? 'same-origin' : 'cross-origin' };
}

/** The origin's tools as they were last seen, as far as the call may name them. */
async function loggedTools({ db }: Core, { origin, tool, input }: Test): Promise<OfferedTool[]> {
  const pins = await db.pins.where('[origin+name]').between([origin, ''], [origin, '\uffff']).toArray();
  const named = pins.filter(({ name }) => name === tool || input.includes(name));
  const rows = await db.definitions.bulkGet(named.map(({ latest }) => [latest, origin]));
  return rows.flatMap((row) => (row ? { definition: row.definition, digest: row.digest } : []));
}

/** A copy that says how the tool stands towards its pin, so that preparing the call pins and logs nothing. */
async function asPinned({ db }: Core, origin: string, offered: OfferedTool, risk?: Risk): Promise<OfferedTool> {
  const [tool, pin] = await Promise.all([know(offered), db.pins.get([origin, offered.definition.name])]);
  const known = {
    ...tool,
    pin: tool.pin ?? (pin ? departure(pin, tool.profile) : { changes: [] }),
    risk: risk ? { ...tool.risk, risk, reason: '' } : tool.risk,
  };
  return { ...offered, known: Promise.resolve(known) };
}

async function documentFor(core: Core, test: Test): Promise<[GateDocument, TestedCall['source']]> {
  const open = openDocument(core, test);
  const offered = open ? [...open.tools.values()] : await loggedTools(core, test);
  const isKnown = offered.some(({ definition }) => definition.name === test.tool);
  const bare = { name: test.tool, description: '' };
  const tools = new Map<string, OfferedTool>();
  for (const tool of isKnown ? offered : [...offered, { definition: bare, digest: definitionDigest(bare) }]) {
    const { name } = tool.definition;
    if (name === test.tool) tools.set(name, await asPinned(core, test.origin, tool, test.suppose.risk));
    else tools.set(name, test.input.includes(name) ? await asPinned(core, test.origin, tool) : tool);
  }
  const place = { ...(open?.place ?? placeOf(test)), agent: test.agent };
  const identity = { id: '', tabId: open?.tabId ?? NO_TAB, windowId: NO_TAB, frameId: 0, place };
  const gate = connectGate(identity, { postMessage() {} });
  const document = { ...identity, gate, site: siteOf(place.topOrigin), tools, withdrawn: new Map() };
  return [document, open ? 'page' : isKnown ? 'log' : 'name'];
}

function effectOf({ agents }: Core, assessed: Assessment): Pick<TestedCall, 'effect' | 'overriddenBy'> {
  const { document, ruling, action, paused, grant } = assessed;
  if (!agents.mayUse(document.place)) return { effect: 'deny', overriddenBy: 'scope' };
  if (action !== 'run' || ruling.verdict === 'allow' || ruling.verdict === 'warn') return { effect: ruling.verdict };
  return { effect: 'allow', overriddenBy: paused ? 'pause' : grant ? 'grant' : 'trust' };
}

export async function testCall(core: Core, test: Test): Promise<TestedCall> {
  const input = parseJson(test.input);
  if (!isObject(input) || isDeeperThan(input, LIMITS.inputDepth)) {
    throw new CommandError('invalid_input', 'The input is not a JSON object, or it is nested too deeply.');
  }
  const [document, source] = await documentFor(core, test);
  const prepared = await prepare(core, document, test.tool, input);
  const assessed = assess(core, core.calls.state(), Date.now(), prepared, test.suppose);
  const { ruling, tool, action, paused } = assessed;
  const { place } = document;
  const definition = { place, tool: test.tool, risk: tool.risk.risk, scans: toolScans(tool) };
  return {
    ...effectOf(core, assessed),
    ...{ place, source, risk: ruling.risk, shadowed: ruling.shadowed },
    reason: describeRuling(ruling),
    remedy: action === 'run' ? undefined : ruling.remedy,
    riskReason: riskReasonOf(assessed, ruling),
    isHidden: !paused && isHidden(core.rulebook.policy(), definition),
    needsPasskey: action === 'ask' && ruling.needsPasskey,
    isGrantable: action === 'ask' && ruling.grantable,
    others: ruling.matched.slice(ruling.matched[0]?.id === ruling.ruleId ? 1 : 0).map(({ rule, indeterminate }) => {
      return { sentence: describeRule(rule), staged: rule.stage === 'warn', indeterminate };
    }),
  };
}
