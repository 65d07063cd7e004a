import { gateRefusal } from '../../protocol/gate-refusals';
import type { Catalog } from '../catalog';
import { FORM_ATTRIBUTES, refuseAgentSubmit } from '../model-context';
import type { PageLine } from '../page-line';
import { attribute } from './controls';
import { createFormRuns } from './submit';
import { takeOver } from './takeover';

const SELECTOR = `form[${FORM_ATTRIBUTES.name}]`;

/**
 * Finds a document's tool forms. An observer sees a form before the browser lists it, but would slow the parsing of
 * every large page; so until the document is parsed or has a tool, the browser's `toolchange` is the cue.
 */
export function watchForms(catalog: Catalog, page: PageLine, hasTools: () => boolean) {
  const runs = createFormRuns(page);
  const forms = new Map<HTMLFormElement, ReturnType<typeof takeOver>>();
  const observer = new MutationObserver(follow);

  function onSubmit(event: Event): void {
    if (!event.isTrusted || !(event.target instanceof HTMLFormElement)) return;
    const name = attribute(event.target, FORM_ATTRIBUTES.name) ?? '';
    // An agent reached the form in the moment before it was taken over.
    if (!refuseAgentSubmit(event, () => gateRefusal(name, 'page_not_ready')))
      runs.tell(event.target, event as SubmitEvent);
  }

  function onReset(event: Event): void {
    const { target } = event;
    setTimeout(() => event.isTrusted && !event.defaultPrevented && runs.tell(target, 'a form reset'));
  }

  function listen(target: EventTarget): void {
    target.addEventListener('submit', onSubmit, true);
    target.addEventListener('reset', onReset, true);
  }

  function observe(root: Document | ShadowRoot): void {
    // Any attribute or text may be part of a form's definition, but only a page that has such a form pays for that.
    const detail = forms.size ? { characterData: true } : { attributeFilter: [FORM_ATTRIBUTES.name] };
    observer.observe(root, { childList: true, subtree: true, attributes: true, ...detail });
    // Again each time, because `document.open()` removes the window's listeners.
    listen(root === document ? window : root);
  }

  function collect(node: ParentNode, found: Set<Element>, deep: boolean): void {
    if (node instanceof HTMLFormElement) found.add(node);
    // A form's own members may be shadowed by its controls.
    const query = (selector: string) =>
      (node instanceof Element ? Element.prototype : node).querySelectorAll.call(node, selector);
    for (const form of query(SELECTOR)) found.add(form);
    if (!deep) return;
    for (const element of [node, ...query('*')]) {
      const root = element instanceof Element && element.shadowRoot;
      if (!(root instanceof ShadowRoot)) continue;
      observe(root);
      collect(root, found, true);
    }
  }

  function update(found: Set<Element>): void {
    for (const form of found) {
      const isTool = form instanceof HTMLFormElement && attribute(form, FORM_ATTRIBUTES.name) !== null;
      if (!isTool || forms.has(form)) continue;
      forms.set(form, takeOver(form, catalog, runs));
      const root = Node.prototype.getRootNode.call(form);
      if (root instanceof ShadowRoot) observe(root);
      observe(document);
    }
    // Forms that are gone come first in the map, so one that replaces them finds its name free.
    for (const [form, takeover] of forms) if (!takeover.refresh() && !isNamed(form)) forms.delete(form);
    // What is left in the queue are the gate's own changes of attributes.
    if (found.size || forms.size) observer.takeRecords();
  }

  function isNamed(form: HTMLFormElement): boolean {
    return Reflect.get(Node.prototype, 'isConnected', form) && attribute(form, FORM_ATTRIBUTES.name) !== null;
  }

  function follow(records: MutationRecord[]): void {
    const found = new Set<Element>();
    for (const { type, target, addedNodes } of records) {
      if (type === 'attributes' && target instanceof HTMLFormElement) found.add(target);
      for (const node of addedNodes) if (node instanceof Element) collect(node, found, hasTools());
    }
    update(found);
  }

  function scan(deep: boolean): void {
    const found = new Set<Element>();
    collect(document, found, deep);
    follow(observer.takeRecords());
    observe(document);
    update(found);
  }

  listen(window);
  if (document.readyState === 'loading') document.addEventListener('DOMContentLoaded', () => scan(false));
  else scan(false);

  return {
    scan,
    /** Brings the definitions up to date with changes that the observer has not delivered yet. */
    refresh(): void {
      const records = observer.takeRecords();
      if (records.length) follow(records);
    },
  };
}
