// The made-up shop that the rows call.
import { importSource } from './source.js';

const QUERIES = ['desk lamp', 'wool socks', 'oak shelf', 'rain coat', 'tea pot', 'floor rug', 'wall clock'];

const SEARCH = {
  name: 'search_shop_products',
  description: 'Search the products of the shop by keyword. Returns the name, price and stock of each match.',
  inputSchema: {
    type: 'object',
    properties: {
      query: { type: 'string', description: 'Words to look for.', maxLength: 200 },
      sort: { type: 'string', enum: ['relevance', 'price', 'newest'] },
      page: { type: 'integer', minimum: 1 },
    },
    required: ['query'],
    additionalProperties: false,
  },
};

/** Runs in the page. No two results are alike, so that no cache of texts can flatter an arm. */
function search({ page }) {
  const products = ['Brass reading lamp', 'Linen shade, small', 'Walnut side table'].map((name, at) => ({
    sku: `SKU-${page}-${at}`,
    name,
    price: 19.5 + at * 12,
    in_stock: (page + at) % 3 > 0,
  }));
  return { page, products };
}

/** A page whose `register()` registers `definitions`, all run by `execute`. It does so at once unless it `waits`. */
export function toolPage(sites, definitions, { origin, execute = search, waits = false } = {}) {
  const html = `<!doctype html><meta charset="utf-8"><title>Shop</title><script>
    const definitions = ${JSON.stringify(definitions)};
    const execute = ${execute};
    async function register() {
      await Promise.all(definitions.map((definition) => document.modelContext.registerTool({ ...definition, execute })));
    }
    ${waits ? '' : 'register();'}
  </script>`;
  return sites.page(html, { origin, bare: true });
}

/** `size` tools, of which the last is `SEARCH`. Catalogs with different marks share no other definition. */
export async function catalogOf(size, mark = 'the shop') {
  const { madeUpCatalog } = await importSource('tests/bench/search.ts');
  const marked = (tool) => ({ ...tool, description: `${tool.description} Part of ${mark}.` });
  return [...madeUpCatalog(size - 1).map(marked), SEARCH];
}

let calls = 0;

/** Gives the time of one call. It throws unless the tool itself answered, so no sample is a refusal. */
export async function timeCall(tab, name, fields, { invoked = false } = {}) {
  const input = { ...fields, page: ++calls };
  const { ms, value } = await (invoked
    ? tab.call('hatchway_invoke_capability', { name, input })
    : tab.call(name, input));
  if (value?.page !== input.page) throw new Error(`${name} did not run: ${JSON.stringify(value).slice(0, 400)}`);
  return ms;
}

export function timeSearch(tab, options) {
  return timeCall(tab, SEARCH.name, { query: QUERIES[calls % QUERIES.length], sort: 'price' }, options);
}

/** In a routed document: finds `SEARCH`, which also lists it. */
export async function findSearch(tab) {
  const { value } = await tab.call('hatchway_find_capabilities', { query: SEARCH.name });
  if (!value.matches?.some(({ name }) => name === SEARCH.name)) throw new Error(`${SEARCH.name} was not found.`);
}

export const openShop = (arm, sites) => arm.visit(toolPage(sites, [SEARCH]), [SEARCH.name]);
