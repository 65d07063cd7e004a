import { type ComponentChildren, Fragment } from 'preact';
import { Checkbox } from '../kit/fields';

type Props<Value> = {
  label: string;
  all: readonly Value[];
  ticked: Value[];
  nameOf: (value: Value) => string;
  onChange: (ticked: Value[]) => void;
  /** Drawn under a ticked box. */
  detailOf?: (value: Value) => ComponentChildren;
};

export function Checklist<Value extends string>({ label, all, ticked, nameOf, onChange, detailOf }: Props<Value>) {
  return (
    <fieldset>
      <legend>{label}</legend>
      {all.map((value) => (
        <Fragment key={value}>
          <Checkbox
            label={nameOf(value)}
            value={ticked.includes(value)}
            onChange={(isOn) => onChange(isOn ? [...ticked, value] : ticked.filter((other) => other !== value))}
          />
          {ticked.includes(value) && detailOf?.(value)}
        </Fragment>
      ))}
    </fieldset>
  );
}
