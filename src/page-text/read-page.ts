// Reads a document's text as a small tree. The worker injects this when a card needs it, so that no other page pays for it.
import { EXEMPT_ATTRIBUTE } from '../protocol/hold';
import type { PageText, TextNode } from '../protocol/stakes';

const MOST = { elements: 30_000, characters: 200_000, depth: 200, text: 300 };

/** Controls, what is no text, and what a page marks as being beside its subject. */
const SKIPPED = `script, style, template, noscript, svg, canvas, video, audio, textarea, datalist, del, s, nav, marquee,
  pre > code, [role=navigation], [role=timer], [role=marquee], [role=log], [${EXEMPT_ATTRIBUTE}]`;
/** These count only where they are short and may state a sum, as `Pay $49` does. */
const MOSTLY_SKIPPED =
  'button, [role=button], [role=contentinfo], footer:not(:is(main, article, section, aside, dialog, form) *)';
const LONGEST_SUM = 80;
const ADVERT =
  /(?:^|[^a-z])(?:ads?|adsbygoogle|advert\w*|sponsor\w*|promo(?:tion)?s?(?![-_ ]?(?:code|discount))|upsells?|recommend\w*)(?:$|[^a-z])/i;
/** In a list, these are things that a shop sells. */
const WIDGET = /(?:^|[^a-z])(?:ticker|marquee|clock|countdown|timer|cookies?)(?:$|[^a-z])/i;
/** A wrapper such as `<div class="has-ads">` holds the subject too. */
const LONGEST_ASIDE = 600;
const SHOWN_INPUTS = ['number', 'date', 'time', 'datetime-local', 'month'];

const ROLES: [TextNode['role'], string][] = [
  ['title', 'h1'],
  ['heading', 'h2, h3, h4, h5, h6, legend, caption, [role=heading]'],
  ['dialog', 'dialog, [role=dialog], [role=alertdialog]'],
  ['term', 'dt'],
  ['item', 'li, tr, [role=row], [role=listitem]'],
];

// A form's controls shadow its own members by name.
const matches = (element: Element, selector: string) => Element.prototype.matches.call(element, selector);
const attribute = (element: Element, name: string) => Element.prototype.getAttribute.call(element, name);

/** The label of an option that is not chosen. In a tool form the call is yet to choose. */
function isUnchosen(element: Element): boolean {
  if (matches(element, '[role=radio][aria-checked=false]:not(form[toolname] *)')) return true;
  const control = element instanceof HTMLLabelElement ? element.control : null;
  return !!control && matches(control, 'input:is([type=radio], [type=checkbox]):not(:checked, form[toolname] *)');
}

/** `$49<sup>99</sup>` is not $4999. */
function raisedDigits(element: Element, { verticalAlign }: CSSStyleDeclaration): string | undefined {
  const text = verticalAlign === 'super' ? element.textContent.trim() : '';
  return /^\d+$/.test(text) ? text.replace(/\d/g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'.charAt(Number(digit))) : undefined;
}

function isBesideThePoint(element: Element): boolean {
  if (matches(element, SKIPPED) || isUnchosen(element)) return true;
  const text = () => element.textContent.trim();
  if (matches(element, MOSTLY_SKIPPED) && (text().length > LONGEST_SUM || !/\d/.test(text()))) return true;
  const names = ['id', 'class', 'aria-label', 'data-testid']
    .map((name) => attribute(element, name) ?? '')
    .join(' ')
    .replace(/([a-z])([A-Z])/g, '$1 $2');
  return (ADVERT.test(names) || (WIDGET.test(names) && !matches(element, 'li, tr'))) && text().length < LONGEST_ASIDE;
}

/** As they are drawn: through shadow roots, slots, and frames of the same origin. */
function childrenOf(element: Element): Iterable<Node> {
  if (element instanceof HTMLIFrameElement) return element.contentDocument?.body?.childNodes ?? [];
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length ? assigned : (element.shadowRoot ?? element).childNodes;
}

function shownValue(element: Element): string | undefined {
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(({ text }) => text).join(', ');
  if (!(element instanceof HTMLInputElement)) return undefined;
  const isDisplay = element.type === 'submit' || (element.type === 'text' && (element.readOnly || element.disabled));
  return SHOWN_INPUTS.includes(element.type) || (isDisplay && /\d/.test(element.value)) ? element.value : '';
}

const isFaint = ({ display, visibility, opacity }: CSSStyleDeclaration) =>
  display === 'none' || visibility !== 'visible' || opacity === '0';

export function readPage(): PageText {
  const left = { ...MOST };

  /** Adds an element's text to `run`, and what stands apart from that to `nodes`. */
  function collect(parent: Element, isHidden: boolean, depth: number, nodes: TextNode[], run: string[]): void {
    for (const child of childrenOf(parent)) {
      if (left.elements < 0 || left.characters < 0) return;
      if (child.nodeType === Node.TEXT_NODE) run.push(child.nodeValue ?? '');
      if (child.nodeType !== Node.ELEMENT_NODE || depth > MOST.depth) continue;
      const element = child as Element;
      left.elements--;
      const style = getComputedStyle(element);
      // An icon font draws a word such as `credit_card` as a picture.
      if (isBesideThePoint(element) || /icon|symbols|awesome/i.test(style.fontFamily.split(',')[0] ?? '')) continue;
      if (matches(element, '[class*=material-icons], [class*=material-symbols]')) continue;
      if (style.textDecorationLine.includes('line-through')) continue;
      const raised = isFaint(style) ? undefined : raisedDigits(element, style);
      if (raised) {
        run.push(raised);
        continue;
      }
      const value = shownValue(element);
      const flows = /^(?:inline|contents)$/.test(style.display) && !matches(element, 'br, iframe, form');
      if (flows && value === undefined && (isHidden || !isFaint(style))) {
        // Neighbours that only a margin parts would otherwise run into one word.
        const gap = style.marginLeft !== '0px' || style.marginRight !== '0px' ? ' ' : '';
        run.push(gap);
        collect(element, isHidden, depth + 1, nodes, run);
        run.push(gap);
        continue;
      }
      flush(nodes, run);
      const node = nodeOf(element, isHidden || isFaint(style), depth + 1, value);
      if (node) nodes.push(isFaint(style) ? { ...node, isHidden: true } : node);
    }
  }

  function flush(nodes: TextNode[], run: string[]): void {
    const whole = run.splice(0).join('').replace(/\s+/g, ' ').trim();
    const text = whole.length > MOST.text ? `${whole.slice(0, MOST.text)}…` : whole;
    left.characters -= text.length;
    if (text) nodes.push({ text });
  }

  function nodeOf(element: Element, isHidden: boolean, depth: number, value?: string): TextNode | undefined {
    const [nodes, run]: [TextNode[], string[]] = [[], value === undefined ? [] : [value]];
    if (value === undefined) collect(element, isHidden, depth, nodes, run);
    flush(nodes, run);
    const [only] = nodes;
    const role = ROLES.find(([, selector]) => matches(element, selector))?.[0];
    const form = (element instanceof HTMLFormElement && attribute(element, 'toolname')) || undefined;
    // A tool form shows its own values on the card.
    if (!only || (value !== undefined && element.closest('form[toolname]'))) return undefined;
    const node = nodes.length === 1 && !(role && only.role) ? only : { children: nodes };
    return { ...node, ...(role && { role }), ...(form && { form }) };
  }

  const body = document.body ? nodeOf(document.body, false, 0) : undefined;
  return { title: document.title.slice(0, MOST.text), width: innerWidth, body };
}
