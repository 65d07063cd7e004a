import type { Browser } from 'wxt/browser';
import { gateRefusal } from '../../protocol/gate-refusals';
import type { Catalog } from '../catalog';
import { FORM_ATTRIBUTES, refuseAgentSubmit } from '../model-context';
import type { PageLine } from '../page-line';
import type { ToolList } from '../tool-list';
import { attribute } from './controls';
import { is } from './kinds';
import { formRuns } from './on-demand';
import { takeOver } from './takeover';

declare const chrome: typeof Browser;

const SELECTOR = `form[${FORM_ATTRIBUTES.name}]`;

/** A node and all that holds it, through shadow roots. A form's own members may be shadowed by its controls. */
function* ancestry(start: Node): Generator<Node> {
  for (let node: Node | undefined = start; node; node = Reflect.get(Node.prototype, 'parentNode', node) ?? hostOf(node))
    yield node;
}

const hostOf = (node: Node) => (node.nodeType === Node.DOCUMENT_FRAGMENT_NODE ? (node as ShadowRoot).host : undefined);

/** The extension API also sees a closed root. It takes HTML elements only, which are those that can have one. */
function shadowRootOf(element: Node): ShadowRoot | null | undefined {
  return 'attachInternals' in element ? chrome.dom?.openOrClosedShadowRoot(element as HTMLElement) : undefined;
}

/**
 * Finds a document's tool forms. An observer sees a form before the browser lists it, but would slow the parsing of
 * every large page; so until the document is parsed or has a tool, the browser's `toolchange` is the cue.
 */
export function watchForms(catalog: Catalog, page: PageLine, toolList: ToolList, hasTools: () => boolean) {
  const runs = formRuns(page);
  const forms = new Map<HTMLFormElement, ReturnType<typeof takeOver>>();
  /** Forms in which something has changed since the gate last registered them. */
  const touched = new Set<Node>();
  const observer = new MutationObserver((records) => follow(records));

  function onSubmit(event: Event): void {
    const form = event.target;
    if (!event.isTrusted || !is(form, 'Form')) return;
    const name = attribute(form, FORM_ATTRIBUTES.name) ?? '';
    // An agent reached the form in the moment before it was taken over.
    if (refuseAgentSubmit(event, () => gateRefusal(name, 'page_not_ready')))
      setTimeout(() => update(new Set([form]), new Set([form])));
    else runs.tell(form, event as SubmitEvent);
  }

  function onReset(event: Event): void {
    const { target } = event;
    setTimeout(() => event.isTrusted && !event.defaultPrevented && runs.tell(target, ' by a form reset'));
  }

  function listen(target: EventTarget): void {
    target.addEventListener('submit', onSubmit, true);
    target.addEventListener('reset', onReset, true);
  }

  function observe(root: Node): void {
    // Any attribute or text may be part of a form's definition, but only a page that has such a form pays for that.
    const detail = forms.size ? { characterData: true } : { attributeFilter: [FORM_ATTRIBUTES.name] };
    observer.observe(root, { childList: true, subtree: true, attributes: true, ...detail });
    // Again each time, because `document.open()` removes the window's listeners.
    listen(root === document ? window : root);
  }

  function collect(node: Node, found: Set<Node>, deep: boolean): void {
    const isForm = is(node, 'Form');
    if (isForm) found.add(node);
    const query = (selector: string): Iterable<Node> =>
      (isForm ? Element.prototype : (node as ParentNode)).querySelectorAll.call(node, selector);
    for (const form of query(SELECTOR)) found.add(form);
    if (!deep) return;
    for (const element of [node, ...query('*')]) {
      const root = shadowRootOf(element);
      if (!root) continue;
      observe(root);
      collect(root, found, true);
    }
  }

  /** `moved` are nodes that have left their place, if only to come back. */
  function update(found: Set<Node>, moved: Set<Node>): void {
    for (const form of found) {
      if (!is(form, 'Form') || attribute(form, FORM_ATTRIBUTES.name) === null || forms.has(form)) continue;
      forms.set(form, takeOver(form, catalog, runs, page));
      moved.add(form);
    }
    // Forms that are gone come first in the map, so one that replaces them finds its name free.
    for (const [form, refresh] of forms) {
      const line = [...ancestry(form)];
      const isMoved = line.some((node) => moved.has(node));
      if (isMoved) touched.delete(form);
      if (isMoved) for (const node of line) if (node === document || hostOf(node)) observe(node);
      // One that only lacks its description may yet get it.
      if (!refresh(isMoved) && (line.at(-1) !== document || attribute(form, FORM_ATTRIBUTES.name) === null))
        for (const known of [forms, touched]) known.delete(form);
    }
    // What is left in the queue are the gate's own changes of attributes.
    if (found.size || forms.size) observer.takeRecords();
  }

  function follow(records: MutationRecord[], found = new Set<Node>()): void {
    const moved = new Set<Node>();
    for (const { type, target, addedNodes, removedNodes } of records) {
      if (type === 'attributes') found.add(target);
      if (forms.size) for (const node of ancestry(target)) if (is(node, 'Form') && forms.has(node)) touched.add(node);
      for (const node of addedNodes) if ('querySelectorAll' in node) collect(node, found, hasTools());
      if (forms.size) for (const node of removedNodes) moved.add(node);
    }
    update(found, moved);
  }

  function scan(deep: boolean): void {
    const found = new Set<Node>();
    collect(document, found, deep);
    // The browser may have turned a form down for its name. It then drops that name's tool along with the
    // form, so the list must take it down too, and will put it up again.
    for (const form of found) {
      const name = is(form, 'Form') && !forms.has(form) && attribute(form, FORM_ATTRIBUTES.name);
      if (name && toolList.lists(name)) toolList.remove(name);
    }
    observe(document);
    page.send({ type: 'forms' });
    follow(observer.takeRecords(), found);
  }

  listen(window);
  if (document.readyState === 'loading') document.addEventListener('DOMContentLoaded', () => scan(false));
  else scan(false);

  return {
    scan,
    /**
     * For a change of the browser's list that the gate did not make. The browser may have put a form in the place of its
     * guarded tool, under the same name, and no reading of the list can tell. Other frames cause such changes too, and
     * would answer each other for ever if an untouched form were registered again.
     */
    retake: () => void (touched.size && update(new Set(), new Set(touched))),
    /** Brings the definitions up to date with changes that the observer has not delivered yet. */
    refresh(): void {
      const records = observer.takeRecords();
      if (records.length) follow(records);
    },
  };
}
