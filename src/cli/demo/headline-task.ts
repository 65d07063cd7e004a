import { z } from 'zod';
import { FIND_TOOL, INVOKE_TOOL, STATUS_TOOL } from '../../protocol/own-tools';

/** All that an agent has of a page. `call` gives the tool's value, parsed or as JSON text. */
export type AgentClient = {
  list(): Promise<{ name: string }[]>;
  call(name: string, input: Record<string, unknown>): Promise<unknown>;
};

/** Stands for the person: called once the refund waits, and settles when they have answered. */
type Approve = (request: { approval_id: string }) => Promise<void>;

export const CUSTOMER = 'Mira Okonedo';

const LISTING_TIMEOUT = 20_000;
const STATUS_WAIT = 10_000;

const withId = z.object({ id: z.string() });
const customersFound = z.object({ customers: z.tuple([withId]) });
const ordersFound = z.object({ orders: z.tuple([withId], withId) });
const order = z.object({ shipping: z.object({ paid: z.number(), refunded: z.number() }) });
const approvalRequired = z.object({ status: z.literal('APPROVAL_REQUIRED'), approval_id: z.string() });
const retired = z.object({ status: z.literal('TOOL_RETIRED') });
const pending = z.object({ status: z.literal('PENDING') });
const executed = z.object({ status: z.literal('APPROVED_EXECUTED'), result: withId.extend({ amount: z.number() }) });

/**
 * Finds the customer's unshipped order and, if shipping was paid, refunds it. Throws unless the refund waited for
 * `approve` and then ran once. Works on a routed document and on a flat one.
 */
export async function playHeadlineTask(
  client: AgentClient,
  approve: Approve,
): Promise<{ orderId: string; refunded: number }> {
  async function use<T>(name: string, input: Record<string, unknown>, expected: z.ZodType<T>): Promise<T> {
    const answer = await callTool(client, name, input);
    const parsed = expected.safeParse(answer);
    if (!parsed.success) throw new Error(`The task stopped: ${name} answered ${JSON.stringify(answer)}`);
    return parsed.data;
  }

  const { customers } = await use('search_customers', { query: CUSTOMER }, customersFound);
  const { orders } = await use('list_orders', { customer_id: customers[0].id, status: 'unshipped' }, ordersFound);
  const order_id = orders[0].id;
  const { shipping } = await use('get_order', { order_id }, order);
  const amount = shipping.paid - shipping.refunded;
  if (amount === 0) return { orderId: order_id, refunded: 0 };

  const refund = { order_id, amount, reason: 'The order has not shipped yet' };
  const { approval_id } = await use('refund_shipping', refund, approvalRequired);
  await approve({ approval_id });
  for (;;) {
    const outcome = await use(STATUS_TOOL, { approval_id, wait_ms: STATUS_WAIT }, z.union([pending, executed]));
    if (outcome.status === 'PENDING') continue;
    const after = await use('get_order', { order_id }, order);
    if (after.shipping.refunded !== shipping.paid) throw new Error(`The shop shows no refund on ${order_id}.`);
    return { orderId: order_id, refunded: outcome.result.amount };
  }
}

/** Some clients hand an object over as JSON text. */
export function parseAnswer(answer: unknown): unknown {
  if (typeof answer !== 'string') return answer;
  try {
    return JSON.parse(answer);
  } catch {
    return answer;
  }
}

/** A tool that a later search retired is still listed, as a stand-in, and can be run by name. */
async function callTool(client: AgentClient, name: string, input: Record<string, unknown>): Promise<unknown> {
  const attempt = () => reach(client, name).then(() => client.call(name, input));
  // A large page lists its first tools until the worker has said that it is routed. A call just then reaches nothing.
  const again = (error: unknown) => (/tool .*not found/i.test(String(error)) ? attempt() : Promise.reject(error));
  const answer = parseAnswer(await attempt().catch(again));
  return retired.safeParse(answer).success ? parseAnswer(await client.call(INVOKE_TOOL, { name, input })) : answer;
}

/** Waits until a tool is listed, searching for it once if the document is routed. A client's list lags the page's. */
async function reach(client: AgentClient, wanted: string): Promise<void> {
  const deadline = Date.now() + LISTING_TIMEOUT;
  let searched = false;
  while (Date.now() < deadline) {
    const names = (await client.list()).map(({ name }) => name);
    if (names.includes(wanted)) return;
    if (!searched && names.includes(FIND_TOOL)) {
      await client.call(FIND_TOOL, { query: wanted.replaceAll('_', ' ') });
      searched = true;
    } else {
      await new Promise((resolve) => setTimeout(resolve, 25));
    }
  }
  throw new Error(`The task stopped: the page does not list ${wanted}.`);
}
