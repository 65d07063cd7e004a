import { useRef, useState } from 'preact/hooks';
import { openReader } from '../../../log/store/reader';
import { importForReview, type Review } from '../../../log/store/review';
import { messageOf } from '../../../protocol/message-of';
import { newBrowsing } from '../browsing';
import type { Source } from '../source';
import { changeText } from '../story/ruleset-change';

export type ReviewState =
  | { phase: 'waiting' }
  | { phase: 'verifying'; file: File; share: number }
  | { phase: 'failed'; file: File; message: string }
  | { phase: 'open'; file: File; review: Review; source: Source; hasEvents: boolean };

/** One file at a time: opening another, or closing, cancels the last one's import and deletes its copy. */
export function useReview() {
  const [state, setState] = useState<ReviewState>({ phase: 'waiting' });
  const current = useRef<AbortController | undefined>(undefined);

  function close(): void {
    current.current?.abort();
    setState({ phase: 'waiting' });
  }

  async function open(file: File): Promise<void> {
    current.current?.abort();
    current.current = new AbortController();
    const { signal } = current.current;
    const show = (next: ReviewState) => signal.aborted || setState(next);
    const onProgress = (bytes: number) => show({ phase: 'verifying', file, share: bytes / (file.size || 1) });
    onProgress(0);
    try {
      const review = await importForReview(file.stream(), onProgress, signal);
      if (signal.aborted) return await review.close();
      signal.addEventListener('abort', () => void review.close());
      const { db } = review;
      const hasEvents = !!(await db.events.toCollection().first());
      show({
        phase: 'open',
        file,
        review,
        source: { db, reader: openReader(db, { isFile: true, changeText }), browsing: newBrowsing() },
        hasEvents,
      });
    } catch (error) {
      show({ phase: 'failed', file, message: messageOf(error) });
    }
  }

  return { state, open, close };
}
