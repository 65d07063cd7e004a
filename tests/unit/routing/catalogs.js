import { compileWordData } from '../../../scripts/word-data/compile';
import { buildIndex } from '../../../src/routing/catalog-index';
import { findCapabilities } from '../../../src/routing/find-capabilities';
import { loadWordData } from '../../../src/routing/word-data';

export const words = loadWordData(compileWordData().buffer);

export const tool = (name, description, hooks) => ({ name, description, hooks });
export const indexOf = (tools) => buildIndex(tools, words);
export const find = (index, search, situation) =>
  findCapabilities(index, search, { riskOf: () => 'CONSEQUENTIAL', ...situation });
export const names = ({ answer }) => answer.matches.map(({ name }) => name);
export const bytes = ({ answer }) => Buffer.byteLength(JSON.stringify(answer));

/** A made-up office: every action on every thing. */
export const OFFICE = ['invoice', 'customer', 'shipment', 'meeting', 'vehicle', 'photo'].flatMap((thing) =>
  ['get', 'list', 'create', 'update', 'delete', 'cancel', 'approve', 'pause'].map((action) =>
    tool(`${action}_${thing}`, `Acme Office: ${action} one ${thing}.`),
  ),
);

/** What an agent gets from a first call and then from asking for each domain. */
export function listEverything(index) {
  return find(index, {}).answer.domains.map(({ name, count }) => ({ name, count, ...find(index, { domain: name }) }));
}
