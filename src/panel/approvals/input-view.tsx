import { useMemo, useState } from 'preact/hooks';
import type { Card } from '../../protocol/card';
import { isObject, type Json, valueAt } from '../../protocol/json';
import { Button } from '../kit/buttons';
import { t } from '../kit/text';
import { RawJson, Value } from '../kit/value-view';
import { isWorthMarking } from './findings';

const MASK = '••••••••';

function withPasswordsMasked({ input, definition }: Card): Json {
  const passwords = definition.form?.fields.filter((field) => field.type === 'password').map((field) => field.name);
  if (!passwords?.length || !isObject(input)) return input;
  return Object.fromEntries(Object.entries(input).map(([key, value]) => [key, passwords.includes(key) ? MASK : value]));
}

export function InputView({ card }: { card: Card }) {
  const [raw, setRaw] = useState(false);
  const input = useMemo(() => withPasswordsMasked(card), [card]);
  const signals = card.signals.filter(
    (signal) => isWorthMarking(signal) && valueAt(input, signal.path ?? '') !== undefined,
  );
  return (
    <div class="stack tight">
      <div class="spread">
        <h4 class="part-title">{t('approvals_input')}</h4>
        <Button kind="link" onPress={() => setRaw(!raw)}>
          {t(raw ? 'kit_show_readable' : 'kit_show_raw')}
        </Button>
      </div>
      {raw ? <RawJson value={input} /> : <Value value={input} schema={card.definition.inputSchema} signals={signals} />}
    </div>
  );
}
