// The reads behind a card, in full.
import { useMemo, useState } from 'preact/hooks';
import { narrowedTo, unwrapped } from '../../protocol/result-parts';
import type { BasisRead } from '../../protocol/stakes';
import { Button } from '../kit/buttons';
import { formatTime } from '../kit/format';
import { Disclosure } from '../kit/section';
import { ToolName } from '../kit/site-text';
import { rich, t } from '../kit/text';
import { Value } from '../kit/value-view';
import { Part } from './part';

function sourceOf(reads: BasisRead[]): string {
  if (reads.some(({ repeatable }) => repeatable)) return t('approvals_source_reads');
  if (reads.some(({ isOutdated }) => isOutdated)) return t('approvals_source_outdated_reads');
  return t(
    reads.some(({ bearing }) => bearing !== 'last') ? 'approvals_source_old_reads' : 'approvals_source_last_read',
  );
}

/** `isOpen`: the card has nothing better to show. */
export function BasisView({ reads, isOpen }: { reads: BasisRead[]; isOpen: boolean }) {
  if (reads.length === 0) return null;
  return (
    <Part title={t('approvals_basis')} source={sourceOf(reads)}>
      {reads.map((read, index) => (
        <Read key={`${read.tool} ${read.at}`} read={read} open={isOpen && index === 0 && !read.isOutdated} />
      ))}
    </Part>
  );
}

function Read({ read, open }: { read: BasisRead; open: boolean }) {
  const [whole, setWhole] = useState(false);
  const result = useMemo(() => unwrapped(read.result), [read]);
  const part = useMemo(() => narrowedTo(result, read.shared), [read]);
  return (
    <Disclosure open={open} summary={rich('approvals_read', <ToolName name={read.tool} />, formatTime(read.at))}>
      <div class="basis">
        <Value value={whole ? result : part} brief />
      </div>
      {part !== result && (
        <Button kind="link" onPress={() => setWhole(!whole)}>
          {t(whole ? 'approvals_read_part' : 'approvals_read_whole')}
        </Button>
      )}
    </Disclosure>
  );
}
