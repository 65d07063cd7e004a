import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Card } from '../../protocol/card';
import { valueAt } from '../../protocol/json';
import { Button } from '../kit/buttons';
import { t } from '../kit/text';
import { RawJson, Value } from '../kit/value-view';
import { isWorthMarking } from './findings';

/** `children` stand in for the readable input, under their own `title`. */
export function InputView({ card, title, children }: { card: Card; title?: string; children?: ComponentChildren }) {
  const [raw, setRaw] = useState(false);
  const { input } = card;
  const signals = card.signals.filter(
    (signal) => isWorthMarking(signal) && valueAt(input, signal.path ?? '') !== undefined,
  );
  return (
    <div class="stack tight">
      <div class="spread">
        <h4 class="part-title">{title ?? t('approvals_input')}</h4>
        <Button kind="link" onPress={() => setRaw(!raw)}>
          {t(raw ? 'kit_show_readable' : 'kit_show_raw')}
        </Button>
      </div>
      {raw && <RawJson value={input} />}
      {children ?? (!raw && <Value value={input} schema={card.definition.inputSchema} signals={signals} />)}
    </div>
  );
}
