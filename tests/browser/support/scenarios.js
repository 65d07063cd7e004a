/**
 * Scenarios that run inside a page, with and without the extension. Each gets the helpers of `scenarioKit` and
 * notes what a site can observe; the notes must be the same.
 */

export function scenarioKit() {
  const context = document.modelContext;
  const notes = [];
  const note = (...values) =>
    void notes.push(JSON.stringify(values, (_, value) => (value === undefined ? '(undefined)' : value)));
  const listed = async () => (await context.getTools()).filter(({ name }) => !name.startsWith('hatchway_'));
  const ending = (promise) =>
    promise.then(
      (value) => ['gave', value],
      (error) => ['threw', error?.constructor?.name, error?.name, error?.message ?? error],
    );
  // From Chrome 160 the fields are inherited, so that a spread would copy nothing.
  const fieldsOf = (tool) => {
    const fields = {};
    for (const key in tool) fields[key] = tool[key] === window || tool[key] === origin ? 'this document' : tool[key];
    return fields;
  };
  const define = (name, members) => ({
    name,
    description: 'Get a thing',
    execute: (input) => ({ name, input }),
    ...members,
  });
  return {
    context,
    notes,
    note,
    ending,
    define,
    see: async (promise) => note(await ending(promise)),
    register: (name, members, options) => context.registerTool(define(name, members), options),
    list: async () => note((await listed()).map(fieldsOf)),
    async call(name, input = {}, options = undefined) {
      const tool = (await listed()).find((candidate) => candidate.name === name);
      return tool ? context.executeTool(tool, input, options) : 'not listed';
    },
  };
}

export const SCENARIOS = {
  async 'the API itself'({ context, note }) {
    const { registerTool, executeTool, getTools } = context;
    for (const method of [registerTool, getTools]) note(method.name, method.length, /\[native code]/.test(method));
    note(`${executeTool}`);
    note(
      Object.getOwnPropertyNames(ModelContext.prototype),
      Object.getOwnPropertyNames(context),
      context === document.modelContext,
    );
    note({ ...Object.getOwnPropertyDescriptor(ModelContext.prototype, 'registerTool'), value: 0 });
  },

  async 'every kind of bad registration'({ context, register, see, list, define }) {
    const loop = {};
    loop.self = loop;
    await see(register('get_a'));
    for (const name of ['get_a', '', 'a b', 'é', 'x'.repeat(129), undefined]) await see(register(name));
    for (const members of [
      { description: '' },
      { description: undefined },
      { execute: undefined },
      { execute: 3 },
      { annotations: 'x' },
    ]) {
      await see(register('get_b', members));
    }
    for (const inputSchema of ['x', null, 1n, loop, () => {}, { toJSON() {} }])
      await see(register('get_b', { inputSchema }));
    for (const options of [
      { signal: {} },
      { signal: null },
      { signal: AbortSignal.abort('why') },
      { exposedTo: 'x' },
      { exposedTo: ['http://a.example'] },
      3,
    ]) {
      await see(register('get_b', {}, options));
    }
    await see(context.registerTool());
    await see(context.registerTool('x'));
    await see(context.registerTool.call({}, define('get_b')));
    await list();
  },

  async 'members are converted, and read once in order'({ context, note, see, list, register }) {
    const watched = (object) => new Proxy(object, { get: (target, key) => note(String(key)) ?? target[key] });
    const annotations = watched({ readOnlyHint: 1 });
    await see(
      context.registerTool(
        watched({ name: 7, title: null, description: { toString: () => 'Get' }, annotations, execute() {} }),
        watched({}),
      ),
    );
    await see(
      register(
        'get_b',
        { annotations: null, inputSchema: { type: 'object', when: new Date(0), gone: undefined } },
        null,
      ),
    );
    await see(register('get_c', {}, { exposedTo: new Set(['https://a.example']) }));
    await list();
  },

  async 'a schema is serialised once, and an output schema is read as the browser reads it'(kit) {
    const { context, register, see, list, note, define } = kit;
    await see(register('get_a', { inputSchema: { toJSON: (key) => note('serialised', key) ?? { type: 'object' } } }));
    const outputSchema = { type: 'string' };
    await see(context.registerTool(Object.create(define('get_b', { outputSchema }))));
    await see(
      context.registerTool(Object.defineProperty(define('get_c'), 'outputSchema', { get: () => outputSchema })),
    );
    for (const [index, outputSchema] of ['x', null, { toJSON() {} }].entries())
      await see(register(`get_d${index}`, { outputSchema }));
    await list();
  },

  async 'arrays have a toJSON, as under Prototype.js'({ register, see, list, call }) {
    Array.prototype.toJSON = function () {
      return `[${this}]`;
    };
    const members = {
      inputSchema: { type: 'object', examples: [1] },
      hatchway: { keywords: ['a'] },
      execute: () => [[1]],
    };
    await see(register('get_a', members, { exposedTo: ['https://a.example'] }));
    await see(call('get_a'));
    await list();
    delete Array.prototype.toJSON;
  },

  async 'objects have a toJSON'({ register, ending, note, list, call }) {
    Object.prototype.toJSON = () => ({ __proto__: null, type: 'object' });
    const members = { inputSchema: {}, annotations: { readOnlyHint: true }, hatchway: { available: () => true } };
    const endings = [
      await ending(register('get_a', members, { exposedTo: ['https://a.example'] })),
      await ending(call('get_a')),
    ];
    delete Object.prototype.toJSON;
    note(endings);
    await list();
  },

  async 'the first tool of the list is the site’s own'({ context, register, note }) {
    await register('search');
    await register('zoom');
    const [first, second] = await context.getTools();
    note(first.name, second.name);
  },

  async 'each change is announced once'({ context, register, note }) {
    // The browser answers in order, so whatever a change brings has come by then.
    const quiet = () => context.getTools().then(() => context.getTools());
    context.ontoolchange = () => note('change');
    for (const names of [['get_a'], ['get_a', 'get_b', 'get_c']]) {
      const controller = new AbortController();
      await Promise.all(names.map((name) => register(name, {}, { signal: controller.signal })));
      await quiet();
      note('registered');
      controller.abort();
      await quiet();
      note('removed');
    }
  },

  async 'a call and its cancelling are announced by the browser’s own kinds of event'(kit) {
    const { context, register, call, ending, note } = kit;
    const controller = new AbortController();
    const cancelled = Promise.withResolvers();
    const hear = (event) => note(event.constructor.name, event.type, event.toolName, event.bubbles, event.cancelable);
    context.ontoolactivated = (event) => hear(event) ?? controller.abort();
    context.ontoolcancel = (event) => hear(event) ?? cancelled.resolve();
    function execute(_, { signal }) {
      note('started');
      signal.onabort = () => note('aborted');
      return new Promise(() => {});
    }
    await register('get_a', { execute });
    const [end] = await Promise.all([ending(call('get_a', {}, { signal: controller.signal })), cancelled.promise]);
    note(end);
  },

  async 'a tool that rejects as it is aborted is still announced as cancelled'({ context, register, call, see }) {
    const controller = new AbortController();
    const cancelled = new Promise((resolve) => context.addEventListener('toolcancel', () => resolve('announced')));
    const execute = (_, { signal }) =>
      new Promise((_, reject) => {
        signal.onabort = () => reject(signal.reason);
        controller.abort();
      });
    await register('get_a', { execute });
    await see(call('get_a', {}, { signal: controller.signal }));
    await see(cancelled);
  },

  async 'a frame that has been removed refuses a tool'({ define, see }) {
    for (const isRemovedMeanwhile of [false, true]) {
      const frame = Object.assign(document.createElement('iframe'), { srcdoc: 'Frame' });
      await new Promise((resolve) => document.body.appendChild(frame).addEventListener('load', resolve));
      const { modelContext } = frame.contentDocument;
      const tool = define('get_a');
      if (isRemovedMeanwhile) Object.defineProperty(tool, 'title', { get: () => frame.remove() });
      else frame.remove();
      await see(modelContext.registerTool(tool));
      await see(modelContext.getTools());
    }
  },

  async 'every kind of result'({ register, call, see }) {
    const loop = {};
    loop.self = loop;
    const values = [
      null,
      undefined,
      '',
      'text',
      '"quoted"',
      'è\ud800',
      0,
      -0,
      1.5,
      Number.NaN,
      1n,
      true,
      [],
      { a: [1] },
      new Date(0),
      () => {},
      new Error('x'),
      loop,
    ];
    await register('get_value', { execute: ({ index }) => values[index] });
    await register('get_thenable', { execute: () => Promise.resolve().then(() => 'later') });
    await register('get_error', { execute: () => Promise.reject(new RangeError('No')) });
    for (const index of values.keys()) await see(call('get_value', { index }));
    await see(call('get_thenable'));
    await see(call('get_error'));
  },

  async 'what the callback is given'({ register, call, note }) {
    function execute(...args) {
      const [input, options] = args;
      note(
        args.length,
        input,
        input instanceof Object,
        Object.keys(options),
        options.signal instanceof AbortSignal,
        this === window,
        window.event?.type,
      );
    }
    await register('get_a', { execute });
    for (const input of [{}, [1], JSON.parse('{"__proto__":{"a":1},"b":"\\ud800"}')]) await call('get_a', input);
  },

  async 'cancelling aborts the signal, and the callback runs on'({ register, call, see, note }) {
    const controller = new AbortController();
    const aborted = Promise.withResolvers();
    const execute = (_, { signal }) => {
      signal.onabort = () => aborted.resolve(signal.reason.name);
      controller.abort('stop');
      return aborted.promise;
    };
    await register('get_a', { execute });
    await see(call('get_a', {}, { signal: controller.signal }));
    note(await aborted.promise);
  },

  async 'a name is registered again at once, as in strict mode'({ register, call, see, list, ending, note }) {
    const first = new AbortController();
    const mounted = ending(register('get_a', { execute: () => 'first' }, { signal: first.signal }));
    first.abort();
    await see(register('get_a', { execute: () => 'second' }));
    note(await mounted);
    await list();
    await see(call('get_a'));
  },

  async 'a name is registered again from the abort listener'({ register, call, see }) {
    const first = new AbortController();
    let again;
    first.signal.addEventListener('abort', (event) => {
      event.stopImmediatePropagation();
      again = register('get_a', { execute: () => 'second' });
    });
    await register('get_a', {}, { signal: first.signal });
    first.abort();
    await see(again);
    await see(call('get_a'));
  },

  async 'a tool removes itself while it runs'({ register, call, see, list }) {
    const controller = new AbortController();
    await register('get_a', { execute: async () => controller.abort() ?? 'done' }, { signal: controller.signal });
    await see(call('get_a'));
    await list();
  },

  async 'a failed registration is followed at once by a good one'({ register, call, ending, note, see }) {
    const tries = [
      register('get_a', { description: '' }),
      register('get_a', {}, { exposedTo: ['http://a.example'] }),
      register('get_a'),
      register('get_a'),
    ];
    note(await Promise.all(tries.map(ending)));
    await see(call('get_a'));
  },

  async 'calls that are made together run in order'({ context, register, note }) {
    await register('get_a', { execute: ({ n }) => note(n) });
    const tool = (await context.getTools()).find(({ name }) => name === 'get_a');
    await Promise.all(Array.from({ length: 40 }, (_, n) => context.executeTool(tool, { n })));
  },
};

/** Plays a list of steps, each of which may or may not be awaited before the next. */
export async function playSteps({ register, call, ending, list, note }, steps) {
  const controllers = new Map();
  const endings = [];
  for (const [index, { action, name, wait }] of steps.entries()) {
    if (action === 'abort')
      controllers
        .get(name)
        ?.splice(0)
        .forEach((controller) => void controller.abort(`step ${index}`));
    else if (action === 'list') await list();
    else if (action === 'call') note(await ending(call(name)));
    else if (action === 'cancel') {
      const controller = new AbortController();
      window.onRun = () => controller.abort('cancelled');
      note(await ending(call(name, { hang: true }, { signal: controller.signal })));
    } else {
      const controller = new AbortController();
      controllers.set(name, [...(controllers.get(name) ?? []), controller]);
      const execute = ({ hang }) => (hang ? new Promise(window.onRun) : `from step ${index}`);
      endings.push(
        ending(
          register(name, { execute, ...(action === 'bad' && { description: '' }) }, { signal: controller.signal }),
        ),
      );
      if (wait) await endings.at(-1);
    }
  }
  note(await Promise.all(endings));
  await list();
}
