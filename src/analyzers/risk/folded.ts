/** Names are ASCII, so `löschen` arrives as `loeschen` or `loschen`. */
export function folded(text: string): string {
  if (!/[\u00c0-\u036f\uff01-\uff5e]/.test(text)) return text;
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .replaceAll('ß', 'ss')
    .normalize('NFC');
}
