import type { ComponentChildren } from 'preact';

/** A headed part of a card or a receipt. `source` says how Hatchway knows what it shows. */
export function Part({ title, source, children }: { title: string; source?: string; children: ComponentChildren }) {
  return (
    <div class="stack tight">
      <h4 class="part-title">{title}</h4>
      {children}
      {source && <p class="muted small">{source}</p>}
    </div>
  );
}
