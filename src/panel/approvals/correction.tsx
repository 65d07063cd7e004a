import { useMemo, useState } from 'preact/hooks';
import type { Card } from '../../protocol/card';
import { Button, TrustedButton } from '../kit/buttons';
import { Checkbox, TextField } from '../kit/fields';
import { Notice } from '../kit/notice';
import { usePaged } from '../kit/paged';
import { sendQuietly } from '../kit/send';
import { SiteText } from '../kit/site-text';
import { t } from '../kit/text';
import { withHiddenSpelled } from '../kit/text-pieces';
import { argumentName } from '../settings/grant-terms';
import { correctablesOf, editsOf, type Typed, valueTyped } from './correction-form';

const FIRST_VALUES = 12;

type Props = { card: Card; isOpen: boolean; onToggle: (isOpen: boolean) => void };

/** Lets the person put other values into a call. That makes a new call, with a card of its own. */
export function Correction({ card, isOpen, onToggle }: Props) {
  const correctables = useMemo(() => correctablesOf(card), [card.id]);
  const [shown, more] = usePaged(correctables, FIRST_VALUES);
  const [typed, setTyped] = useState<Typed>({});
  const [error, setError] = useState<string>();
  if (card.state.phase !== 'pending' || correctables.length === 0) return null;
  if (!isOpen) {
    return (
      <Button kind="link" onPress={() => onToggle(true)}>
        {t('approvals_correct')}
      </Button>
    );
  }

  const edits = editsOf(correctables, typed);
  async function apply(): Promise<void> {
    const reply = await sendQuietly({ type: 'correct', id: card.id, edits });
    setError(reply.ok ? undefined : reply.message);
  }
  function close(): void {
    setTyped({});
    setError(undefined);
    onToggle(false);
  }

  return (
    <fieldset class="stack">
      <legend>{t('approvals_correct')}</legend>
      {shown.map((each) => {
        const { path, value } = each;
        const label = <SiteText text={argumentName(path)} code fixed limit={60} />;
        const onChange = (text: string | boolean) => setTyped({ ...typed, [path]: String(text) });
        return typeof value === 'boolean' ? (
          <Checkbox key={path} label={label} value={valueTyped(each, typed) === true} onChange={onChange} />
        ) : (
          <TextField
            key={path}
            label={label}
            isNumber={typeof value === 'number'}
            rows={String(value).includes('\n') ? 4 : undefined}
            error={Number.isNaN(valueTyped(each, typed)) ? t('approvals_bad_number') : undefined}
            value={typed[path] ?? String(value)}
            onChange={onChange}
          />
        );
      })}
      {more}
      {error && (
        <Notice tone="danger" alert>
          {withHiddenSpelled(error)}
        </Notice>
      )}
      <div class="row">
        <TrustedButton disabled={edits.length === 0 || edits.some(({ value }) => Number.isNaN(value))} onPress={apply}>
          {t('approvals_correct_apply')}
        </TrustedButton>
        <Button kind="link" onPress={close}>
          {t('approvals_correct_cancel')}
        </Button>
      </div>
    </fieldset>
  );
}
