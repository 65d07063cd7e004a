// A line diff of two texts, or of two JSON values. Long unchanged stretches are counted, not shown.
import { diffArrays } from 'diff';
import { useMemo } from 'preact/hooks';
import { usePaged } from './paged';
import { SiteText } from './site-text';
import { plural, t } from './text';

const CONTEXT = 2;
const FIRST_LINES = 80;
const MOST_EDITS = 1000;

type Line = { kind: 'same' | 'added' | 'removed'; text: string } | { kind: 'skipped'; count: number };

function linesOf(value: unknown): string[] {
  return (typeof value === 'string' ? value : (JSON.stringify(value, null, 1) ?? '')).split('\n');
}

function compare(before: string[], after: string[]): Line[] {
  // Past that many edits a diff is slow, and reads no better than the two texts whole.
  const parts = diffArrays(before, after, { maxEditLength: MOST_EDITS }) ?? [
    { value: before, added: false, removed: true },
    { value: after, added: true, removed: false },
  ];
  return parts.flatMap(({ value, added, removed }) => {
    const lines = value.map((text): Line => ({ kind: added ? 'added' : removed ? 'removed' : 'same', text }));
    const count = lines.length - 2 * CONTEXT;
    return added || removed || count < 2 ? lines : lines.toSpliced(CONTEXT, count, { kind: 'skipped', count });
  });
}

export function DiffView({ before, after }: { before: unknown; after: unknown }) {
  const lines = useMemo(() => compare(linesOf(before), linesOf(after)), [before, after]);
  const [shown, more] = usePaged(lines, FIRST_LINES);
  return (
    <div>
      <div class="diff">{shown.map(drawLine)}</div>
      {more}
    </div>
  );
}

function drawLine(line: Line) {
  if (line.kind === 'skipped') return <div class="own-word">{plural('kit_unchanged_lines', line.count)}</div>;
  const Tag = ({ same: 'div', added: 'ins', removed: 'del' } as const)[line.kind];
  return (
    <Tag>
      <span class="diff-sign" aria-hidden="true">
        {{ same: '', added: '+', removed: '−' }[line.kind]}
      </span>
      {line.kind !== 'same' && <span class="visually-hidden">{t(`kit_${line.kind}`)}</span>}
      <SiteText text={line.text} />
    </Tag>
  );
}
