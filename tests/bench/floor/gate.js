// Registers the page's tools, and puts one round trip to the worker before each call and one after it.
const waiting = new Map();
let count = 0;
let port;

function settle({ id, result }) {
  waiting.get(id)(result);
  waiting.delete(id);
}

function exchange(send) {
  return new Promise((resolve) => {
    waiting.set(++count, resolve);
    send(count);
  });
}

function askWorker(message) {
  if (!port) {
    port = chrome.runtime.connect();
    port.onMessage.addListener(settle);
    port.onDisconnect.addListener(() => {
      port = undefined;
    });
  }
  return exchange((id) => port.postMessage({ id, ...message }));
}

async function call(name, input) {
  await askWorker({ call: { name, input } });
  const result = await exchange((id) =>
    dispatchEvent(new CustomEvent('floor:run', { detail: JSON.stringify({ id, name, input }) })),
  );
  await askWorker({ result });
  return result;
}

addEventListener('floor:result', ({ detail }) => settle(JSON.parse(detail)));
addEventListener('floor:register', async ({ detail }) => {
  const definition = JSON.parse(detail);
  await document.modelContext.registerTool({ ...definition, execute: (input) => call(definition.name, input) });
  dispatchEvent(new CustomEvent('floor:registered', { detail: definition.name }));
});
