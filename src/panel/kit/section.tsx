import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from './icon';

type SectionProps = { title: string; action?: ComponentChildren; children: ComponentChildren };

/** A boxed part of a view under an `<h2>`. `action` stands opposite the title. */
export function Section({ title, action, children }: SectionProps) {
  return (
    <section class="box stack">
      <div class="spread">
        <h2 class="section-title">{title}</h2>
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
