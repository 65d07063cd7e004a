import { useEffect, useState } from 'preact/hooks';

/** Takes files dropped anywhere on the page, which the browser would otherwise leave for. True while some hover. */
export function useDrop(onFiles: (files: File[]) => void): boolean {
  const [isDragging, setDragging] = useState(false);
  useEffect(() => {
    const stop = new AbortController();
    function listen(type: 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void): void {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        setDragging(type === 'dragover');
        handle(event);
      };
      window.addEventListener(type, listener, { signal: stop.signal });
    }
    listen('dragover', () => {});
    listen('dragleave', () => {});
    listen('drop', (event) => onFiles([...(event.dataTransfer?.files ?? [])]));
    return () => stop.abort();
  }, [onFiles]);
  return isDragging;
}
