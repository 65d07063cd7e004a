import { TrustedButton } from './buttons';

type Props<T> = {
  label: string;
  value: T | undefined;
  options: { value: T; label: string }[];
  onChoose: (value: T) => unknown;
};

/** A switch of policy that takes effect at once. It is made of `TrustedButton`s, as a radio group cannot be. */
export function Segmented<T extends string>({ label, value, options, onChoose }: Props<T>) {
  return (
    <fieldset>
      <legend>{label}</legend>
      <div class="segmented">
        {options.map((option) => (
          <TrustedButton
            key={option.value}
            aria-pressed={option.value === value}
            onPress={() => option.value !== value && onChoose(option.value)}
          >
            {option.label}
          </TrustedButton>
        ))}
      </div>
    </fieldset>
  );
}
