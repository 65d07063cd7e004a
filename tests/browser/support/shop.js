/** A page script with one tool of each class. */
export const SHOP = `
  window.order = { id: 'A1', total: 12 };
  window.refundTool = new AbortController();
  tool('get_order', { annotations: { readOnlyHint: true }, execute: () => ({ ...order }) });
  tool('update_note');
  tool('refund_order', { execute: ({ id }) => ({ refunded: id }) }, { signal: refundTool.signal });`;

/** The events about one tool, without its registration, as `kind` or `kind status`. */
export async function storyOf(h, tab, tool) {
  const events = (await h.events(tab)).filter((event) => event.tool === tool && event.kind !== 'registration');
  return events.map(({ kind, status, late }) => (kind === 'outcome' ? `${status}${late ? ' late' : ''}` : kind));
}
