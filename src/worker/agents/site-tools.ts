// A site's tools, for a named agent.
import { z } from 'zod';
import type { Call } from '../../calls/call';
import { describeGrantToAgent } from '../../policy/describe-grant';
import { classedRisk } from '../../policy/queries';
import type { AgentReply } from '../../protocol/agent-messages';
import { agentRefusal } from '../../protocol/agent-refusals';
import type { InputOf } from '../../protocol/agent-tools';
import type { Answer } from '../../protocol/answer';
import { returnedSchema } from '../../protocol/gate-messages';
import { isDeeperThan, isObject, type JsonObject, parseJson } from '../../protocol/json';
import { isLargerThan, LIMITS } from '../../protocol/limits';
import { refusal } from '../../protocol/refusals';
import { landingOf } from '../calls/landing';
import { finishedWith } from '../calls/results';
import { callerOf } from '../gates/caller';
import type { GateDocument } from '../gates/gate';
import { knowAll } from '../gates/known-tool';
import { hiddenTools } from '../gates/listing';
import { getContext } from '../routing/context';
import { search } from '../routing/search';
import { pause } from '../waiting';
import { ownDocument } from './own-gate';
import type { Asked } from './server';
import { documentsIn, usableTab } from './tabs';

type Step = { name: string; input?: Record<string, unknown> };

/** A page registers its tools a moment after it has loaded or changed its view. */
const APPEARING = { tries: 15, ms: 100 };
const LANDING = { tries: 50, ms: 100 };

const deliverySchema = z.intersection(returnedSchema, z.object({ own: z.boolean().optional() }));

async function documentWith(asked: Asked, tab: number, name: string): Promise<GateDocument | Answer> {
  for (let tries = APPEARING.tries; ; tries--) {
    const documents = await documentsIn(asked, tab);
    const found = documents.find(({ tools }) => tools.has(name));
    if (found) return found;
    if (tries) await pause(APPEARING.ms);
    else
      return (
        documents[0] ??
        ((await usableTab(asked, tab)) ? refusal(name, 'no_such_tool') : agentRefusal(name, 'no_such_tab'))
      );
  }
}

/** As the browser does for other agents, a call that navigates is answered with the next page's JSON-LD. */
async function afterLeaving(asked: Asked, document: GateDocument, name: string, since: number): Promise<AgentReply> {
  const { core } = asked;
  const unknown = { own: agentRefusal(name, 'page_left') };
  const isOurs = (call: Call) =>
    call.seq > since &&
    call.page.documentId === document.id &&
    call.page.place.agent === document.place.agent &&
    call.tool === name;
  const ours = [...core.calls.state().calls.values()].filter(isOurs);
  const [call] = ours;
  for (let tries = LANDING.tries; tries && call?.kind === 'allowed' && ours.length === 1; tries--) {
    const next = await core.documents.successor(call.page);
    const result = next && next.place.origin === document.place.origin ? await landingOf(next) : undefined;
    if (result?.length) {
      const { event, inspection } = finishedWith(core, call, result);
      await core.calls.tell({ ...event, delivered: true });
      return inspection.withheldBy
        ? { own: refusal(name, 'result_withheld') }
        : { site: { kind: 'json', text: JSON.stringify(inspection.result) } };
    }
    if (next) break;
    await pause(LANDING.ms);
  }
  return unknown;
}

function overLimit({ name, input = {} }: Step): Answer | undefined {
  if (isDeeperThan(input, LIMITS.inputDepth)) return refusal(name, 'input_too_deep');
  return isLargerThan(JSON.stringify(input), LIMITS.inputBytes) ? refusal(name, 'input_too_large') : undefined;
}

/** The page's gate makes the call, so that it takes the one path of every call. */
export async function callTools(
  asked: Asked,
  tab: number,
  steps: Step[],
  how: { plan: boolean; dryRun: boolean },
): Promise<AgentReply> {
  const { core, agent, signal } = asked;
  const name = steps[0]?.name ?? '';
  const document = await documentWith(asked, tab, name);
  if ('status' in document) return { own: document };
  const others = steps.length > 1 ? await documentsIn(asked, tab) : [];
  const isElsewhere = (step: Step) =>
    !document.tools.has(step.name) && others.some(({ tools }) => tools.has(step.name));
  if (steps.some(isElsewhere)) return { own: agentRefusal(asked.tool, 'several_frames') };
  const tooMuch = steps.map(overLimit).find(Boolean);
  if (tooMuch) return { own: await core.logRefusal(document, tooMuch) };
  if (signal.aborted) return { own: {} };

  const { gate } = document;
  const [key, since] = [crypto.randomUUID(), Math.max(0, ...core.calls.state().calls.keys())];
  const calls = steps.map(({ name, input = {} }) => ({ name, input: JSON.stringify(input) }));
  signal.addEventListener('abort', () => gate.tell({ do: 'cancel', key }));
  const task = { do: 'call', key, caller: callerOf(core, document, agent.name), steps: calls, ...how } as const;
  const { data: delivery } = deliverySchema.safeParse(await gate.ask(task, { isPatient: true }));
  if (!core.agents.mayUse(document.place)) return { own: agentRefusal(name, 'access_ended') };
  if (!delivery)
    return how.plan ? { own: agentRefusal(name, 'page_left') } : afterLeaving(asked, document, name, since);
  const { own, ...site } = delivery;
  const answer = own && 'text' in site ? parseJson(site.text) : undefined;
  if (!isObject(answer)) return { site };
  return {
    own:
      how.dryRun && answer.dry_run
        ? { ...answer, next: 'Each step was judged alone. Use run_plan or call_tool to run them.' }
        : answer,
  };
}

async function described({ core }: Asked, document: GateDocument, names: string[]): Promise<JsonObject[]> {
  const tools = await knowAll(
    core,
    document,
    names.flatMap((name) => document.tools.get(name) ?? []),
  );
  return tools.map(({ definition: { name, title, description, inputSchema }, risk }) => ({
    name,
    ...(title && { title }),
    description,
    inputSchema: inputSchema ?? { type: 'object' },
    risk: classedRisk(core.rulebook.policy(), document.place, name, risk.risk),
  }));
}

async function toolsOf(asked: Asked, document: GateDocument, wanted: Omit<InputOf<'list_tools'>, 'tab'>) {
  const routing = asked.core.sites.routing(document.place.topOrigin);
  const isRouted = routing === 'always' || (routing === 'auto' && document.tools.size > LIMITS.flatTools);
  if (!isRouted && !wanted.query && !wanted.domain) {
    const hidden = await hiddenTools(asked.core, document);
    return {
      tools: await described(
        asked,
        document,
        [...document.tools.keys()].filter((name) => !hidden.has(name)),
      ),
      domains: [],
    };
  }
  const { matches, domains } = (await search(asked.core, document, wanted)).answer;
  const present = matches.filter(({ name }) => document.tools.has(name));
  // A whole domain is listed in brief.
  const tools =
    present.length > LIMITS.workingSet
      ? present
      : await described(
          asked,
          document,
          present.map(({ name }) => name),
        );
  return { tools, domains };
}

export async function listTools(asked: Asked, { tab, ...wanted }: InputOf<'list_tools'>) {
  const documents = await documentsIn(asked, tab);
  if (!documents.length && !(await usableTab(asked, tab))) return agentRefusal(asked.tool, 'no_such_tab');
  const lists = await Promise.all(documents.map((document) => toolsOf(asked, document, wanted)));
  // A call goes to the first document that has the name.
  const tools = lists.flatMap(({ tools }, at) =>
    tools.filter(({ name }) => !documents.slice(0, at).some((earlier) => earlier.tools.has(`${name}`))),
  );
  const domains = lists.flatMap((list) => list.domains);
  if (!domains.length) return { tools };
  const next =
    'Only part of the tools is listed. Pass a query or a domain for others, or a name as the query for its input schema. call_tool runs any of them.';
  return { tools, domains, next };
}

export async function getRules(asked: Asked, tabId: number) {
  const tab = await usableTab(asked, tabId);
  if (!tab) return agentRefusal(asked.tool, 'no_such_tab');
  const [document = ownDocument(tab)] = await documentsIn(asked, tabId);
  const { page: _page, working_set: _set, grants, ...rest } = await getContext(asked.core, document);
  return { ...rest, grants: grants.map((grant) => ({ ...grant, says: describeGrantToAgent(grant) })) };
}
