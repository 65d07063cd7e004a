import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';
import { usePaged } from '../kit/paged';
import { Sentence } from './sentence';

const FIRST_SENTENCES = 12;

/** A row's text, and the one control that acts on it. `action` gets the id of the text, to be described by it. */
export function Row({ children, action }: { children: ComponentChildren; action?: (id: string) => ComponentChildren }) {
  const id = useId();
  return (
    <li class="rule-row">
      <div class="grow" id={id}>
        {children}
      </div>
      {action?.(id)}
    </li>
  );
}

/** Sentences that are not rules, such as the entries of an allowlist. */
export function SentenceList<Item>(props: {
  items: Item[];
  describe: (item: Item) => string;
  action?: (item: Item, id: string) => ComponentChildren;
}) {
  const [shown, more] = usePaged(props.items, FIRST_SENTENCES);
  if (shown.length === 0) return null;
  return (
    <>
      <ul class="list">
        {shown.map((item, index) => (
          <Row key={index} action={(id) => props.action?.(item, id)}>
            <Sentence text={props.describe(item)} />
          </Row>
        ))}
      </ul>
      {more}
    </>
  );
}
