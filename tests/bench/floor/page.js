// Keeps the site's callbacks, and leaves the registering to the isolated world.
if (document.modelContext) {
  const callbacks = new Map();
  const registering = new Map();
  const tell = (type, message) => dispatchEvent(new CustomEvent(type, { detail: JSON.stringify(message) }));

  Object.getPrototypeOf(document.modelContext).registerTool = ({ execute, ...definition }) =>
    new Promise((resolve) => {
      callbacks.set(definition.name, execute);
      registering.set(definition.name, resolve);
      tell('floor:register', definition);
    });
  addEventListener('floor:registered', ({ detail }) => registering.get(detail)());
  addEventListener('floor:run', async ({ detail }) => {
    const { id, name, input } = JSON.parse(detail);
    tell('floor:result', { id, result: await callbacks.get(name)(input) });
  });
}
