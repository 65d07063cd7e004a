/** In groups, so that two can be compared by eye. The spaces are copied too, and every reader of one ignores them. */
export function Fingerprint({ value }: { value: string }) {
  return <code class="log-fingerprint">{value.replace(/.{8}(?!$)/g, '$& ')}</code>;
}
