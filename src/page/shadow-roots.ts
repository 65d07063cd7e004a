import { apply, intercept } from './builtins';

const SELECTOR = 'form[toolname]';
const { matches, querySelector } = Element.prototype;

/** By the prototype's methods, because a form's controls shadow its own. */
const holdsForm = (node: Node) =>
  'tagName' in node && (apply(matches, node, [SELECTOR]) || apply(querySelector, node, [SELECTOR]));

/**
 * Calls `found` when a tool form has come into the document inside a shadow root that is attached from now on. No
 * event or observer tells the gate of a new root, and this is in time: the browser lists a form in a later task.
 */
export function watchShadowRoots(found: () => void): void {
  /** What holds such a form, until its host is in the document. */
  const holders = new Set<Node>();
  const options = { childList: true, subtree: true, attributeFilter: ['toolname'] };
  const observer = new MutationObserver((records) => {
    for (const { type, target, addedNodes } of records)
      for (const node of type === 'attributes' ? [target] : addedNodes) if (holdsForm(node)) holders.add(node);
    const { size } = holders;
    for (const node of holders) if (node.isConnected) holders.delete(node);
    if (holders.size) observer.observe(document, options);
    if (holders.size < size) found();
  });
  intercept(Element.prototype, 'attachShadow', (attach, host, args) => {
    const root = apply(attach, host, args) as ShadowRoot;
    observer.observe(root, options);
    return root;
  });
}
