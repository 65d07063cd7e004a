import { expect } from 'vitest';
import { parseAnswer } from '../../../src/cli/demo/headline-task';

/** An agent on the DevTools protocol's `WebMCP` domain, for a page's main frame or for `frame`. */
export async function connectAgent(page, frame = undefined) {
  const ownProcess =
    frame &&
    page
      .browser()
      .targets()
      .find((target) => target._targetId === frame._id);
  const [lister, caller] = await Promise.all([0, 1].map(() => (ownProcess ?? page).createCDPSession()));
  const frameId = () => (frame ?? page.mainFrame())._id;
  const responses = new Map();
  const responseTo = (id) => {
    if (!responses.has(id)) {
      const slot = {};
      slot.promise = new Promise((resolve) => Object.assign(slot, { resolve }));
      responses.set(id, slot);
    }
    return responses.get(id);
  };
  caller.on('WebMCP.toolResponded', (response) => responseTo(response.invocationId).resolve(response));
  await caller.send('WebMCP.enable');
  let listing = Promise.resolve();

  /** Enabling the domain makes the browser report every tool, so the list is never a stale one. */
  async function listNow() {
    // The browser reports only the tools of a process's outermost frame again.
    if (frame)
      return frame.evaluate(async () =>
        (await document.modelContext.getTools())
          .filter((tool) => (tool.source ?? tool.window) === window)
          .map(({ name }) => ({ name })),
      );
    const tools = new Map();
    const add = (event) => {
      for (const tool of event.tools) if (tool.frameId === frameId()) tools.set(tool.name, tool);
    };
    lister.on('WebMCP.toolsAdded', add);
    await lister.send('WebMCP.enable');
    await lister.send('WebMCP.disable');
    lister.off('WebMCP.toolsAdded', add);
    return [...tools.values()];
  }

  const agent = {
    list() {
      listing = listing.then(listNow, listNow);
      return listing;
    },
    disconnect: () => Promise.all([lister.detach(), caller.detach()]),
    names: async () => (await agent.list()).map(({ name }) => name).sort(),
    siteNames: async () => (await agent.names()).filter((name) => !name.startsWith('hatchway_')),
    waitFor: (name) => expect.poll(agent.names).toContain(name),

    /** Starts a call at once. `response` is the protocol's own event. */
    async start(toolName, input = {}) {
      const { invocationId } = await caller.send('WebMCP.invokeTool', { frameId: frameId(), toolName, input });
      const response = responseTo(invocationId).promise.finally(() => responses.delete(invocationId));
      return { response, cancel: () => caller.send('WebMCP.cancelInvocation', { invocationId }) };
    },
    /** Waits until the tool is listed, calls it, and gives its value. A tool that throws makes this throw. */
    async call(name, input) {
      await agent.waitFor(name);
      const { status, output, errorText, exception } = await (await agent.start(name, input)).response;
      if (status !== 'Completed') throw new Error(`${status}: ${errorText || exception?.description}`);
      return parseAnswer(output);
    },
    /** Waits for a request to end. `answer` is the one that said APPROVAL_REQUIRED. */
    outcome: ({ approval_id }, wait_ms = 20_000) => agent.call('hatchway_get_action_status', { approval_id, wait_ms }),
  };
  return agent;
}
