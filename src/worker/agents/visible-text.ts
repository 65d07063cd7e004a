import { browser } from 'wxt/browser';

/** Runs in the page's isolated world, so it can use nothing from outside itself. */
function read(most: number): { origin: string; text: string } {
  const isHost = (element: Element) => element.shadowRoot instanceof ShadowRoot || element instanceof HTMLSlotElement;

  /** `innerText` gives what is rendered, but knows nothing of shadow roots, and gives all the source of what is hidden. */
  function textOf(node: Node): string {
    if (!(node instanceof Element)) return node instanceof Text ? node.data.replace(/\s+/g, ' ') : '';
    const { display, visibility } = getComputedStyle(node);
    const isDrawn = display === 'contents' || node.checkVisibility();
    if (!isDrawn || node.matches('script, noscript, style, title, desc')) return '';
    const showsOwnText = visibility === 'visible' && !node.matches('details:not([open])');
    const isPlain = node instanceof HTMLElement && ![node, ...node.querySelectorAll('*')].some(isHost);
    const assigned = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
    const children = (assigned.length ? assigned : [...(node.shadowRoot ?? node).childNodes]).filter(
      (child) => showsOwnText || child instanceof Element,
    );
    // biome-ignore lint/performance/useDomNodeTextContent: the agent is given only the text that is rendered
    const text = isPlain ? node.innerText : children.map(textOf).join('');
    return /^(?:inline|contents)/.test(display) && node.localName !== 'br' ? text : `\n${text.trim()}\n`;
  }

  const root = document.body ?? document.documentElement;
  return { origin: location.origin, text: (root ? textOf(root) : '').trim().slice(0, most + 1) };
}

/** The text of a tab's top document, with one character more if it has more than `most`. */
export async function visibleText(tabId: number, most: number): Promise<Partial<ReturnType<typeof read>>> {
  const [frame] = await browser.scripting
    .executeScript({ target: { tabId }, func: read, args: [most], injectImmediately: true })
    .catch(() => {
      throw new Error('The page did not load, or the browser lets no extension read it.');
    });
  return frame?.result ?? {};
}
