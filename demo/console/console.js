import { byId, h } from '../ui/dom.js';
import { createAgent } from './agent.js';
import { refundLateShipping } from './task.js';
import { clearTranscript, logCall, logVerdict } from './transcript.js';

export function startConsole(modelContext) {
  const agent = createAgent(modelContext, logCall);
  const { tool, input } = byId('call-form').elements;
  let tools = [];

  async function listTools() {
    tools = await modelContext.getTools();
    byId('tool-count').textContent = `sees ${tools.length} tools`;
    byId('tool-names').replaceChildren(...tools.map(({ name }) => h('option', { value: name })));
  }

  tool.addEventListener('input', () => {
    const chosen = tools.find(({ name }) => name === tool.value);
    byId('tool-description').textContent = chosen?.description ?? '';
    if (chosen) input.value = JSON.stringify(exampleInput(chosen.inputSchema), null, 2);
  });
  onSubmit(byId('task-form'), ({ customer }) => {
    clearTranscript();
    return refundLateShipping(agent, customer.value);
  });
  onSubmit(byId('call-form'), async () =>
    JSON.stringify(await agent.call(tool.value, parseObject(input.value)), null, 2),
  );
  modelContext.addEventListener('toolchange', listTools);
  listTools();
}

function onSubmit(form, work) {
  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    const button = form.querySelector('button');
    button.disabled = true;
    try {
      logVerdict(await work(form.elements), 'good');
    } catch (error) {
      logVerdict(error.message, 'stop');
    } finally {
      button.disabled = false;
    }
  });
}

function parseObject(text) {
  if (!/^\s*\{/.test(text)) throw new Error('The input must be a JSON object, such as {}.');
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`The input is not JSON: ${error.message}`);
  }
}

function exampleInput({ properties = {}, required = [] } = {}) {
  const example = (field) => field.examples?.[0] ?? field.enum?.[0] ?? (field.type === 'string' ? '' : 1);
  return Object.fromEntries(required.map((name) => [name, example(properties[name])]));
}
