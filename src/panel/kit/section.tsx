import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Icon } from './icon';
import { requestedSection, type SectionName } from './navigation';
import { waitingCount } from './state';

const SETTLING_MS = 1500;

/** What lies above `heading` may still be loading, so it is kept in view for a moment, or until the person acts. */
function bringIntoView(heading: HTMLElement): void {
  heading.focus({ preventScroll: true });
  const show = () => heading.closest('section')?.scrollIntoView();
  show();
  const waiting = waitingCount.peek();
  // A card that arrives comes first.
  const layout = new ResizeObserver(() => waitingCount.peek() <= waiting && heading.checkVisibility() && show());
  layout.observe(document.body);
  const signal = AbortSignal.timeout(SETTLING_MS);
  const letGo = () => layout.disconnect();
  signal.onabort = letGo;
  for (const type of ['wheel', 'pointerdown', 'keydown']) addEventListener(type, letGo, { signal });
}

type SectionProps = { title: string; name?: SectionName; action?: ComponentChildren; children: ComponentChildren };

/** A boxed part of a view under an `<h2>`. `action` stands opposite the title. A link can lead to one with a `name`. */
export function Section({ title, name, action, children }: SectionProps) {
  const heading = useRef<HTMLHeadingElement>(null);
  const isRequested = !!name && requestedSection.value === name;
  useEffect(() => {
    if (!isRequested || !heading.current) return;
    requestedSection.value = undefined;
    bringIntoView(heading.current);
  }, [isRequested]);
  return (
    <section class="box stack">
      <div class="spread">
        <h2 class="section-title" ref={heading} tabIndex={name && -1}>
          {title}
        </h2>
        {action}
      </div>
      {children}
    </section>
  );
}

type DisclosureProps = { summary: ComponentChildren; open?: boolean; children: ComponentChildren };

/** Its children are rendered only while it is open. `open` is how it starts. */
export function Disclosure({ summary, open: startsOpen = false, children }: DisclosureProps) {
  const [open, setOpen] = useState(startsOpen);
  return (
    <details class="disclosure" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <Icon name="chevron" />
        <span class="grow">{summary}</span>
      </summary>
      {open && <div class="stack">{children}</div>}
    </details>
  );
}
