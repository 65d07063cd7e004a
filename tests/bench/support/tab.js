import { importSource } from './source.js';
import { inTime } from './waiting.js';

const { parseAnswer } = await importSource('src/cli/demo/headline-task.ts');

/** A tab with an agent on the DevTools protocol. It is no Puppeteer page, whose own listeners would be timed too. */
export async function openTab(root) {
  const { targetId } = await root.send('Target.createTarget', { url: 'about:blank' });
  const session = await root.connection().createSession({ targetId });
  const listed = new Set();
  const responses = new Map();
  let loads = 0;
  let look = () => {};

  const on = (event, note) =>
    session.on(event, (details) => {
      note(details);
      look();
    });
  on('WebMCP.toolsAdded', ({ tools }) => tools.map(({ name }) => listed.add(name)));
  on('WebMCP.toolsRemoved', ({ tools }) => tools.map(({ name }) => listed.delete(name)));
  on('WebMCP.toolResponded', (response) => responses.set(response.invocationId, response));
  on('Page.frameNavigated', () => listed.clear());
  on('Page.loadEventFired', () => loads++);
  await session.send('Page.enable');

  /** A tab waits for one thing at a time. */
  function when(holds, what) {
    const held = new Promise((resolve) => {
      look = () => holds() && resolve();
      look();
    });
    return inTime(held, what);
  }

  return {
    session,
    connectAgent: () => session.send('WebMCP.enable'),
    lists: (names) => when(() => listed.size >= names.length && names.every((name) => listed.has(name)), 'the tools'),
    close: () => root.send('Target.closeTarget', { targetId }),

    async go(url) {
      const before = loads;
      const { errorText } = await session.send('Page.navigate', { url });
      if (errorText) throw new Error(`${url} did not load: ${errorText}`);
      await when(() => loads > before, url);
    },

    async evaluate(expression) {
      const { result, exceptionDetails } = await session.send('Runtime.evaluate', {
        expression,
        awaitPromise: true,
        returnByValue: true,
      });
      if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
      return result.value;
    },

    async call(toolName, input) {
      const start = performance.now();
      const { invocationId } = await session.send('WebMCP.invokeTool', { frameId: targetId, toolName, input });
      await when(() => responses.has(invocationId), `the answer of ${toolName}`);
      const ms = performance.now() - start;
      const { status, output, errorText } = responses.get(invocationId);
      responses.delete(invocationId);
      if (status !== 'Completed') throw new Error(`${toolName} ended as ${status}: ${errorText}`);
      return { ms, value: parseAnswer(output) };
    },
  };
}
