import { useMemo } from 'preact/hooks';
import { cautionsFor } from '../../policy/cautions';
import type { Ruleset } from '../../policy/ruleset';
import { Notice } from '../kit/notice';

export function Cautions({ ruleset }: { ruleset: Ruleset }) {
  const cautions = useMemo(() => cautionsFor(ruleset), [ruleset]);
  if (cautions.length === 0) return null;
  return (
    <Notice tone="warn">
      {cautions.map((caution) => (
        <p key={caution}>{caution}</p>
      ))}
    </Notice>
  );
}
