// A document's catalog is whole or absent: the parts of a change are kept aside here until the last has come.
import { mayBeHidden } from '../../policy/queries';
import { digestOfText } from '../../protocol/digest';
import type { GateMessage } from '../../protocol/gate-messages';
import { LIMITS } from '../../protocol/limits';
import { siteOf } from '../../protocol/site';
import type { Core } from '../core';
import type { Gate, GateDocument } from './gate';
import { type OfferedTool, offeredTool } from './known-tool';
import { judgeTools } from './listing';
import { keepCatalog } from './stored-catalog';

export type Catalog = Pick<GateDocument, 'tools' | 'withdrawn'>;

const MOST_WITHDRAWN = 100;

const digestOfCatalog = ({ tools }: Catalog) =>
  digestOfText(
    [...tools.values()]
      .map(({ digest }) => digest)
      .sort()
      .join(),
  );

/** The withdrawn tools after a change. One that the rules hid is absent from every answer. */
function withdrawnAfter(gate: Gate, before: Catalog, tools: Catalog['tools']): Catalog['withdrawn'] {
  const shown = [...before.tools].filter(([name]) => !gate.hidden.has(name));
  return new Map([...before.withdrawn, ...shown].filter(([name]) => !tools.has(name)).slice(-MOST_WITHDRAWN));
}

/** Takes in what one gate says of its tools. */
export function openCatalog(core: Core, gate: Gate) {
  const stored = keepCatalog(core, gate);
  let known: Catalog = { tools: new Map(), withdrawn: new Map() };
  /** The next catalog, while its parts arrive. Absent while the worker has nothing that a change could apply to. */
  let next: Map<string, OfferedTool> | undefined;
  let isWhole = false;

  function open(catalog: Catalog): GateDocument {
    const { id, tabId, windowId, frameId, place } = gate;
    const document = { id, tabId, windowId, frameId, place, gate, site: siteOf(place.topOrigin), ...catalog };
    [known, isWhole] = [catalog, true];
    core.calls.tell({ type: 'catalog', documentId: id, tools: catalog.tools });
    core.documents.put(document);
    return document;
  }

  return {
    forget: stored.forget,

    /** Reads what an earlier worker stored. Nothing may be said of the document before this is done. */
    async recall(): Promise<string | undefined> {
      const found = await stored.read();
      known = found?.catalog ?? known;
      return found?.digest;
    },

    /** For a greeting with the digest that `recall` gave. Settles once the gate has been told what to list. */
    reopen: () => judgeTools(core, open(known), [...new Set([...known.tools.keys(), ...gate.hidden])], false),

    /** After the last part, gives the digest of the catalog once the gate has been told what to list. */
    update({ id, fresh, put, gone }: GateMessage<'tools'>): Promise<string> | undefined {
      if (fresh) next = new Map();
      else if (isWhole) next ??= new Map(known.tools);
      // The whole catalog has been asked for, and follows.
      if (!next) return undefined;
      for (const name of gone) next.delete(name);
      for (const text of put) {
        const tool = offeredTool(text);
        // Going on would judge calls to the new definition by the old one.
        if (!tool || next.size > LIMITS.toolsPerDocument * 2) throw new Error('Unreadable catalog');
        const same = known.tools.get(tool.definition.name);
        next.set(tool.definition.name, same?.digest === tool.digest ? same : tool);
      }
      if (id === undefined) return undefined;
      const [tools, before] = [next, isWhole ? known.tools : undefined];
      next = undefined;
      const names = new Set([...tools.keys(), ...(before?.keys() ?? gate.hidden)]);
      const changed = [...names].filter((name) => !before || before.get(name) !== tools.get(name));
      const document = open({ tools, withdrawn: withdrawnAfter(gate, known, tools) });
      const mayHide = changed.some((name) => mayBeHidden(core.rulebook.policy(), gate.place, name));
      if (!mayHide) gate.send({ type: 'nothing_to_hide', id });
      return judgeTools(core, document, changed).then(() => {
        const digest = digestOfCatalog(document);
        stored.write(digest, document);
        return digest;
      });
    },
  };
}
