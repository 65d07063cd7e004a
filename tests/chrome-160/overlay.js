/**
 * Lays the shapes of Chrome 160 over the API of the Chromium at hand. It runs in the page's world and in the
 * extension's, before anything else, and the two tell each other of registrations and waits by events on `window`.
 */
export function layOver160() {
  const prototype = globalThis.ModelContext?.prototype;
  if (!prototype || 'waitForToolsUntil' in prototype) return;
  const { parse, stringify } = JSON;
  // A frame that has been removed no longer has those of its interfaces that nobody had asked for.
  const { AbortSignal, CustomEvent } = globalThis;
  const LISTED = Symbol.for('160:listed');
  const RECORDS = Symbol.for('160:records');
  const tell = (type, value) =>
    dispatchEvent(new CustomEvent(`160:${type}`, { detail: stringify({ __proto__: null, ...value }) }));
  const hear = (type, listener) => addEventListener(`160:${type}`, ({ detail }) => listener(parse(detail)));
  const wrap = (name, trap) => {
    prototype[name] = new Proxy(prototype[name], { apply: trap });
  };

  /** What 160 knows of each of this document's tools, and 156 does not. */
  const records = new Map();
  prototype[RECORDS] = records;
  hear('registered', (record) => records.has(record.name) || records.set(record.name, record));
  hear('removed', ({ name, id }) => records.get(name)?.id === id && records.delete(name));

  function recordOf({ window: source, name }) {
    try {
      return source.ModelContext.prototype[RECORDS].get(name);
    } catch {
      return undefined;
    }
  }

  class ModelContextToolInvocation {
    async requestToken() {
      return `token for ${this[LISTED]}`;
    }
  }
  Object.defineProperty(ModelContextToolInvocation.prototype, 'requestToken', { enumerable: true });

  function schemaText(schema) {
    if (schema === undefined) return undefined;
    const text = Object(schema) === schema ? stringify(schema) : undefined;
    if (text === undefined) throw new TypeError('invalid output schema');
    return text;
  }

  wrap('registerTool', (registerTool, context, args) => {
    const [tool, options] = args;
    if (Object(tool) !== tool) return Reflect.apply(registerTool, context, args);
    const record = { id: Math.random() };
    let signal;
    // The browser reads these, so the site's members are still read once each and in its order.
    const readTool = (_, key) => {
      if (key === 'title') record.outputSchema = schemaText(tool.outputSchema);
      const value = tool[key];
      if (key === 'name') record.name = typeof value === 'string' ? value : undefined;
      if (key !== 'execute' || typeof value !== 'function') return value;
      const invocation = Object.create(ModelContextToolInvocation.prototype);
      return (input, given) =>
        value(input, { invocation: Object.defineProperty(invocation, LISTED, { value: record.name }), ...given });
    };
    const readOptions = (_, key) => {
      const value = options[key];
      if (key === 'signal') signal = value;
      return value;
    };
    const registration = registerTool.call(
      context,
      new Proxy({}, { get: readTool }),
      Object(options) === options ? new Proxy({}, { get: readOptions }) : options,
    );
    const remove = () => tell('removed', record);
    if (!signal?.aborted) tell('registered', record);
    if (signal instanceof AbortSignal) signal.addEventListener('abort', remove);
    registration.catch(remove);
    return registration;
  });

  class Tool {}
  const attributes = {
    name: ({ name }) => name,
    title: ({ title }) => title ?? '',
    description: ({ description }) => description,
    inputSchema: ({ inputSchema }) => inputSchema ?? null,
    outputSchema: ({ record }) => parse(record?.outputSchema ?? 'null'),
    annotations: ({ annotations }) => annotations ?? null,
    origin: ({ origin }) => origin,
    source: ({ window }) => window,
  };
  for (const [name, read] of Object.entries(attributes)) {
    Object.defineProperty(Tool.prototype, name, {
      enumerable: true,
      get() {
        return read(this[LISTED]);
      },
    });
  }
  globalThis.Tool = Tool;

  wrap('getTools', async (getTools, context, args) =>
    (await Reflect.apply(getTools, context, args)).map((listed) =>
      Object.defineProperty(new Tool(), LISTED, { value: { ...listed, record: recordOf(listed) } }),
    ),
  );

  wrap('executeTool', (executeTool, context, [tool, ...rest]) => {
    const listed = tool?.[LISTED];
    if (!listed) return Promise.reject(new TypeError("parameter 1 is not of type 'Tool'"));
    if (listed.record !== recordOf(listed)) return Promise.reject(new DOMException('No such tool', 'NotFoundError'));
    return Reflect.apply(executeTool, context, [listed, ...rest]);
  });

  // `toolsAreReady` stands for what the browser tells its own agents, and `160:ready` for their cue to read the list.
  let waits = 0;
  globalThis.toolsAreReady = () => waits === 0;
  hear('wait', ({ change }) => {
    waits += change;
  });
  prototype.waitForToolsUntil = (promise) => {
    const end = () => {
      tell('wait', { change: -1 });
      if (!waits) tell('ready');
    };
    tell('wait', { change: 1 });
    promise.then(end, end);
  };
}
