/** Each switch is a link that sets one query parameter and keeps the other. */
export function showSwitches(options) {
  for (const link of document.querySelectorAll('.switch a')) {
    const { option, value } = link.dataset;
    const target = new URLSearchParams(options);
    if (value) target.set(option, value);
    else target.delete(option);
    link.href = `?${target}`;
    if ((options.get(option) ?? '') === value) link.ariaCurrent = 'true';
  }
}
