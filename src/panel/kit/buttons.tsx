// Three buttons: `Button` for what changes nothing, `TrustedButton` for every change of policy, `ArmedButton` for
// what lets a call run. While the promise from `onPress` is open, a button ignores presses.
import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import { isGesture, type Press } from './arming';
import { useBusy } from './busy';
import { useArming } from './use-arming';

type Props = {
  onPress: () => unknown;
  kind?: 'primary' | 'danger' | 'link';
  disabled?: boolean;
  children: ComponentChildren;
  'aria-label'?: string;
  'aria-describedby'?: string;
  'aria-expanded'?: boolean;
  'aria-pressed'?: boolean;
};

function useAction({ onPress, kind, disabled, ...rest }: Props) {
  const [busy, during] = useBusy();
  async function act(): Promise<void> {
    if (busy || disabled) return;
    const result = onPress();
    if (result instanceof Promise) await during(result);
  }
  // `aria-disabled` keeps the focus where `disabled` would drop it.
  return { act, attributes: { ...rest, class: `button ${kind ?? ''}`, 'aria-disabled': busy || !!disabled } };
}

function useGesture(onGesture: (press: Press) => unknown) {
  const press = useRef<Press | undefined>(undefined);
  return {
    onPointerDown(event: PointerEvent) {
      if (event.isTrusted) press.current = { at: event.timeStamp, held: false };
    },
    onKeyDown(event: KeyboardEvent) {
      if (event.isTrusted && (event.key === 'Enter' || event.key === ' ')) {
        press.current = { at: event.timeStamp, held: event.repeat };
      }
    },
    onBlur() {
      press.current = undefined;
    },
    onClick(event: MouseEvent) {
      const began = press.current;
      press.current = undefined;
      // The second click of a double click may land on whatever took the place of the first one's button.
      if (isGesture(event, began) && event.detail < 2) onGesture(began);
    },
  };
}

export function Button(props: Props) {
  const { act, attributes } = useAction(props);
  return <button type="button" {...attributes} onClick={act} />;
}

/** Acts only on a person's own click or key press: never on `click()`, a dispatched event or a held key. */
export function TrustedButton(props: Props) {
  const { act, attributes } = useAction(props);
  return <button type="button" {...attributes} {...useGesture(act)} />;
}

/** A `TrustedButton` that must have been visible and in place, with the same `subject`, before the press began. */
export function ArmedButton({ subject, ...props }: Props & { subject: string }) {
  const control = useRef<HTMLButtonElement>(null);
  const { armed, wasArmedAt } = useArming(control, subject, !props.disabled);
  const { act, attributes } = useAction(props);
  const gesture = useGesture((press) => wasArmedAt(press.at) && act());
  const disabled = attributes['aria-disabled'] || !armed;
  return <button type="button" ref={control} {...attributes} aria-disabled={disabled} {...gesture} />;
}
