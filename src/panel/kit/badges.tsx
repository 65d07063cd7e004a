import type { ComponentChildren } from 'preact';
import type { Risk } from '../../protocol/tool';
import type { Tone } from './notice';
import { t } from './text';

const RISK_TONES: Record<Risk, Tone> = { READ: 'neutral', WRITE: 'info', CONSEQUENTIAL: 'warn', UNKNOWN: 'danger' };

export function Badge({ tone, children }: { tone: Tone; children: ComponentChildren }) {
  return (
    <span class="badge" data-tone={tone}>
      {children}
    </span>
  );
}

export function RiskBadge({ risk }: { risk: Risk }) {
  return <Badge tone={RISK_TONES[risk]}>{t(`kit_risk_${risk}`)}</Badge>;
}
