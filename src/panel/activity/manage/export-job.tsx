// The export under way. It is kept outside the view, so that it goes on while the person answers a card.
import { signal } from '@preact/signals';
import { type ExportOptions, exportLog } from '../../../log/store/export';
import { messageOf } from '../../../protocol/message-of';
import { database } from '../../kit/database';
import { download } from '../../kit/download';
import { formatBytes } from '../../kit/format';
import { panelState } from '../../kit/state';
import { t } from '../../kit/text';
import { announce, toast } from '../../kit/toast';
import { Progress } from '../progress';

/** Most exports are done sooner, and a bar that flashes by would only shake the list. */
const QUIET_MS = 200;

export type Format = NonNullable<ExportOptions['format']>;
type Scope = NonNullable<ExportOptions['scope']>;

const job = signal<{ share: number; shown: boolean; stop: AbortController }>();

export async function startExport(format: Format, scope: Scope): Promise<void> {
  if (job.value) return toast(t('activity_export_busy'), 'danger');
  const stop = new AbortController();
  const update = (part: { share?: number; shown?: boolean }) => {
    if (job.value?.stop === stop) job.value = { ...job.value, ...part };
  };
  job.value = { share: 0, shown: false, stop };
  setTimeout(() => update({ shown: true }), QUIET_MS);
  try {
    const onProgress = (share: number) => update({ share });
    const labels = panelState.value?.labels;
    const blob = await exportLog(database(), { format, scope, labels, onProgress, signal: stop.signal });
    stop.signal.throwIfAborted();
    download(blob, fileName(format, scope));
    announce(t('activity_exported', formatBytes(blob.size)));
  } catch (error) {
    if (stop.signal.aborted) toast(t('activity_export_cancelled'));
    else toast(t('activity_export_failed', messageOf(error)), 'danger');
  } finally {
    job.value = undefined;
  }
}

function fileName(format: Format, { site, from, to }: Scope): string {
  const parts = [
    'hatchway-audit',
    site?.replace(/[^\w.-]+/g, '_').slice(0, 80),
    (from ?? to) !== undefined && 'period',
    new Date().toISOString().replace(/:|\.\d+/g, ''),
  ];
  return `${parts.filter(Boolean).join('-')}.${format}`;
}

export function ExportProgress() {
  if (!job.value?.shown) return null;
  const { share, stop } = job.value;
  return <Progress label={t('activity_exporting')} share={share} onCancel={() => stop.abort()} />;
}
