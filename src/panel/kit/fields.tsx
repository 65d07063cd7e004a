// Labelled form controls. They only edit a form: a `TrustedButton` sends it.
import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';

type Labelled = { label: ComponentChildren; hint?: string; error?: string };
type Edits<T> = { value: T; onChange: (value: T) => void };
type Option<T> = { value: T; label: string; hint?: string };
type ControlAttributes = { id: string; 'aria-describedby'?: string; 'aria-invalid': boolean };

function Field({ label, hint, error, control }: Labelled & { control: (own: ControlAttributes) => ComponentChildren }) {
  const id = useId();
  const note = error ?? hint;
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {control({ id, 'aria-describedby': note ? `${id}-note` : undefined, 'aria-invalid': !!error })}
      {note && (
        <p id={`${id}-note`} class={error ? 'field-error' : 'muted small'}>
          {note}
        </p>
      )}
    </div>
  );
}

type TextProps = Labelled &
  Edits<string> & {
    type?: 'text' | 'search' | 'datetime-local';
    /** Read it with `typedNumber`. */
    isNumber?: boolean;
    maxLength?: number;
    placeholder?: string;
    /** Makes it a text area, in a monospaced font. */
    rows?: number;
  };

export function TextField({
  value,
  onChange,
  type = 'text',
  placeholder,
  rows,
  isNumber,
  maxLength,
  ...labelled
}: TextProps) {
  const onInput = (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value);
  const shared = { value, placeholder, maxLength, onInput, spellcheck: false, autocomplete: 'off' };
  // Preact types an input by a literal `type`, which a union of them does not satisfy.
  const kind: object = { type, inputMode: isNumber ? 'decimal' : undefined };
  return (
    <Field
      {...labelled}
      control={(own) =>
        rows ? <textarea class="mono" rows={rows} {...own} {...shared} /> : <input {...kind} {...own} {...shared} />
      }
    />
  );
}

type ChoiceProps<T> = Labelled & Edits<T> & { options: readonly Option<T>[] };

export function SelectField<T extends string>({ value, onChange, options, ...labelled }: ChoiceProps<T>) {
  function choose({ currentTarget }: { currentTarget: HTMLSelectElement }): void {
    const option = options[currentTarget.selectedIndex];
    if (option) onChange(option.value);
  }
  return (
    <Field
      {...labelled}
      control={(own) => (
        <select {...own} value={value} onChange={choose}>
          {options.map((option) => (
            <option key={option.value} value={option.value}>
              {option.label}
            </option>
          ))}
        </select>
      )}
    />
  );
}

export function RadioGroup<T extends string>({ label, value, onChange, options }: ChoiceProps<T>) {
  const name = useId();
  return (
    <fieldset>
      <legend>{label}</legend>
      {options.map((option) => (
        <label class="check" key={option.value}>
          <input type="radio" name={name} checked={option.value === value} onChange={() => onChange(option.value)} />
          <Caption label={option.label} hint={option.hint} />
        </label>
      ))}
    </fieldset>
  );
}

export function Checkbox({ label, hint, value, onChange }: Labelled & Edits<boolean>) {
  return (
    <label class="check">
      <input type="checkbox" checked={value} onChange={() => onChange(!value)} />
      <Caption label={label} hint={hint} />
    </label>
  );
}

function Caption({ label, hint }: Labelled) {
  return (
    <span class="grow">
      {label}
      {hint && <span class="muted small">{hint}</span>}
    </span>
  );
}
