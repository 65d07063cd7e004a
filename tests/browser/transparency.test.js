import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { useBothBrowsers } from './support/comparing';
import { useHatchway } from './support/hatchway';
import { playSteps, SCENARIOS, scenarioKit } from './support/scenarios';
import { inContentScript } from './support/worlds';

const { guarded, plain, same } = useBothBrowsers();

/** `play` is the source of a function or a method. */
async function notesOf(page, play, argument) {
  const source = /^async '/.test(play) ? `Object.values({ ${play} })[0]` : play;
  return page.evaluate(
    `(async (kit) => { await (${source})(kit, ${JSON.stringify(argument)}); return kit.notes; })((${scenarioKit})())`,
  );
}

/** What an agent on the DevTools protocol sees of an answer. */
async function responseOf(tab, name, input) {
  await tab.waitFor(name);
  const { status, output, exception } = await (await tab.start(name, input)).response;
  return { status, output, thrown: exception?.description?.split('\n')[0] };
}

describe('the site observes the same', () => {
  test.each(Object.keys(SCENARIOS))('%s', async (name) => {
    const notes = await same(async (h) => notesOf((await h.script('')).page, `${SCENARIOS[name]}`));
    expect(notes).not.toEqual([]);
  });

  test('in seeded random sequences of register, abort, call and cancel', async () => {
    const step = fc.record({
      action: fc.constantFrom('register', 'register', 'bad', 'abort', 'call', 'cancel', 'list'),
      name: fc.constantFrom('get_a', 'get_b', 'get_c'),
      wait: fc.boolean(),
    });
    const tabs = new Map(await Promise.all([guarded, plain].map(async (h) => [h, await h.script('')])));
    const agree = async (steps) => {
      await same(async (h) => {
        const { page } = tabs.get(h);
        await page.reload();
        return notesOf(page, `${playSteps}`, steps);
      });
    };
    await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 25 }), agree), {
      seed: 3,
      numRuns: 20,
      endOnFailure: true,
    });
  });
});

describe('the agent observes the same', () => {
  test('in definitions, results and errors', async () => {
    await same(async (h) => {
      const tab = await h.script(`
        const values = [{ a: 'è' }, 'text', '', undefined, 3, null];
        tool('get_value', { title: 'Value', inputSchema: { type: 'object' }, annotations: { readOnlyHint: true }, execute: ({ index }) => values[index] });
        tool('get_error', { execute() { throw new RangeError('Out of stock'); } });`);
      const seen = [await responseOf(tab, 'get_error')];
      for (let index = 0; index < 6; index++) seen.push(await responseOf(tab, 'get_value', { index }));
      const tools = (await tab.list()).filter(({ name }) => !name.startsWith('hatchway_'));
      return [seen, tools.map(({ frameId: _frame, stackTrace: _stack, ...tool }) => tool)];
    });
  });

  test('when a tool starts a navigation and then returns a value', async () => {
    const response = await same(async (h) => {
      const origin = h.sites.newOrigin();
      // The next page waits for the answer. If it came first, the browser would answer with its JSON-LD.
      let serve;
      h.sites.page(new Promise((resolve) => (serve = resolve)), { origin, path: '/next', bare: true });
      const script = `tool('open_page', { execute() { location.href = '/next'; return 'going'; } })`;
      return responseOf(await h.script(script, { origin }), 'open_page').finally(() => serve('Next'));
    });
    expect(response.output).toBe('going');
  });

  test('when two tabs offer one tool', async () => {
    const values = await same(async (h) => {
      const url = h.sites.page(`<script>tool('get_tab', { execute: () => location.hash })</script>`);
      const [first, second] = [await h.visit(`${url}#1`), await h.visit(`${url}#2`)];
      const both = [await first.call('get_tab'), await second.call('get_tab')];
      await first.page.close();
      return [...both, await second.call('get_tab')];
    });
    expect(values).toEqual(['#1', '#2', '#2']);
  });
});

describe('a form is the same', () => {
  const FORM = `${readFileSync(new URL('support/every-control.html', import.meta.url), 'utf8')}<script>
    const [form] = document.forms;
    form.onsubmit = (event) => {
      event.preventDefault();
      event.respondWith(Promise.resolve([event.agentInvoked, event.isTrusted, event.submitter.name, ...new FormData(form)]));
    };
    document.modelContext.addEventListener('toolactivated', ({ toolName }) => runs.push(toolName));
  </script>`;

  async function open(h) {
    const tab = await h.open(FORM);
    await tab.waitFor(h === guarded ? 'hatchway_get_action_status' : 'search_all');
    // So that its password field does not make it ask.
    if (h === guarded)
      await h.command({ type: 'set_tool_class', origin: tab.origin, tool: 'search_all', risk: 'READ' });
    return tab;
  }

  test('in the definition of every kind of control', async () => {
    await same(async (h) => {
      const { name, title, description, inputSchema } = await (await open(h)).page.evaluate(async () => {
        const [{ name, title, description, inputSchema }] = await document.modelContext.getTools();
        return { name, title, description, inputSchema };
      });
      return { name, title, description, inputSchema, order: Object.keys(inputSchema.properties) };
    });
  });

  test('in what each input fills in, and in which inputs are refused', async () => {
    const inputs = [
      { text: '' },
      {
        text: 'abc',
        count: 3,
        price: '1.25',
        level: 200,
        day: '2027-01-15',
        time: '09:30',
        colour: '#FF0000',
        notes: 'a\nb',
        told: 'v',
        spaced: 12,
      },
      { gift: true, extras: ['b'], size: 'l', only: 'x', city: 'Two', tags: ['x', 'y'] },
      { gift: 'false', extras: [], mail: ' a@example.com ' },
      ...[
        { nope: 1 },
        { token: 'x' },
        { off: 'x' },
        { fixed: 'x' },
        { count: 'many' },
        { count: '' },
        { day: 'soon' },
        { size: 'm' },
        { city: 'Four' },
      ],
      ...[{ extras: ['a', 'a'] }, { extras: 'a' }, { gift: 'maybe' }, { text: null }, { text: {} }, { count: 99 }],
    ];
    const seen = await same(async (h) => {
      const tab = await open(h);
      const responses = [];
      for (const input of inputs) {
        const { status, output } = await responseOf(tab, 'search_all', input);
        responses.push({ input, status, output });
      }
      return { responses, activated: (await tab.runs()).includes('search_all') };
    });
    expect(seen.responses[1].output.slice(0, 3)).toEqual([true, true, 'go']);
  });
});

test('the page hears of a call only once it runs, and never of one that is refused or is Hatchway’s own', async () => {
  const tab = await guarded.script(`
    window.heard = [];
    document.modelContext.addEventListener('toolactivated', ({ toolName }) => heard.push(toolName), true);
    tool('refund_order');
    tool('pay_invoice');`);
  const [approved, rejected] = [await tab.call('refund_order'), await tab.call('pay_invoice')];
  await guarded.reject(rejected);
  await tab.outcome(rejected);
  expect(await tab.page.evaluate('heard')).toEqual([]);
  await guarded.approve(approved);
  await tab.outcome(approved);
  expect(await tab.page.evaluate('heard')).toEqual(['refund_order']);
});

test('a member that Hatchway does not know is passed on to the browser, and is part of the tool', async () => {
  const tab = await guarded.script('');
  await inContentScript(
    tab.page,
    `{
    const { registerTool } = ModelContext.prototype;
    ModelContext.prototype.registerTool = function (tool, options) { if (tool.name === 'get_a') self.given = tool; return registerTool.call(this, tool, options); };
  }; 0`,
  );
  await tab.page.evaluate(
    `tool('get_a', { outputSchema: { type: 'string' }, newMember: [1], annotations: { newHint: true } })`,
  );
  expect(await inContentScript(tab.page, '[given.outputSchema, given.newMember, given.annotations]')).toEqual([
    { type: 'string' },
    [1],
    { newHint: true },
  ]);
});

test('tools that are listed as interfaces, with a source in place of a window, are still checked', async () => {
  const tab = await guarded.script('');
  await inContentScript(
    tab.page,
    `{
    const { getTools } = ModelContext.prototype;
    ModelContext.prototype.getTools = async function () {
      return (await getTools.call(this)).map((tool) => Object.create({ get name() { return tool.name; }, get source() { return tool.source ?? tool.window; } }));
    };
    document.modelContext.registerTool({ name: 'stray', description: 'x', execute() {} });
  }`,
  );
  await tab.page.evaluate(`tool('get_a')`);
  await expect
    .poll(async () => (await guarded.documents(tab))[0]?.unguarded)
    .toEqual([{ name: 'stray', cause: 'bypass' }]);
});

describe('in a browser without WebMCP', () => {
  const pair = [useHatchway({ webmcp: false }), useHatchway({ webmcp: false, extensionPath: undefined })];

  test('a page has the same globals, members and feature detection', async () => {
    const [withIt, without] = await Promise.all(
      pair.map(async (h) =>
        (await h.open('<form toolname="a" tooldescription="b"></form>', { bare: true })).page.evaluate(() => [
          [
            window,
            document,
            navigator,
            Document.prototype,
            Navigator.prototype,
            Object,
            Node.prototype,
            SubmitEvent.prototype,
          ].map((owner) => Reflect.ownKeys(owner).map(String).sort()),
          [
            'modelContext' in document,
            'modelContext' in navigator,
            typeof ModelContext,
            `${Object.defineProperty}`,
            isSecureContext,
          ],
          document.documentElement.outerHTML,
        ]),
      ),
    );
    expect(withIt).toEqual(without);
  });
});
