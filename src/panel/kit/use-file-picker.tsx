import { useRef } from 'preact/hooks';

/** A hidden file input to render, and the function that opens its dialog. */
export function useFilePicker(accept: string, onPick: (file: File) => unknown) {
  const ref = useRef<HTMLInputElement>(null);
  function onChange({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    const [file] = currentTarget.files ?? [];
    if (file) onPick(file);
    // Or the same file, once mended, would fire no event.
    currentTarget.value = '';
  }
  return { input: <input hidden type="file" {...{ accept, ref, onChange }} />, pick: () => ref.current?.click() };
}
