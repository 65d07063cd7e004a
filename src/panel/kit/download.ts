const URL_LIFE = 10 * 60_000;

export function download(blob: Blob, name: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  // The browser may first ask where to save it, and reads the blob only then.
  setTimeout(() => URL.revokeObjectURL(link.href), URL_LIFE);
}
