// Any JSON as labelled rows. What is long or deep is folded, says so, and is drawn only once it is opened.
import { useMemo, useState } from 'preact/hooks';
import { childPath, isObject, type Json, type JsonObject, type Leaf, pathKeys, valueAt } from '../../protocol/json';
import type { Signal } from '../../protocol/signals';
import { Button } from './buttons';
import { usePaged } from './paged';
import { Disclosure } from './section';
import { SignalText } from './signal-text';
import { SiteText } from './site-text';
import { plural, t } from './text';
import type { Span } from './text-pieces';

const FIRST_ENTRIES = 30;
/** About how many rows show before anything is opened. Each level shares its part among its entries. */
const ROW_BUDGET = 200;
const BRIEF_BUDGET = 14;
const SHORT_TEXT = 32;

type Props = {
  value: Json;
  /** Its JSON Schema, for the titles of fields. */
  schema?: Json;
  /** Findings whose `path` points into `value`. Each is marked and explained where it was found. */
  signals?: Signal[];
};
type NodeProps = { value: Json; schema?: Json; signals: Signal[]; path: string; budget: number };

/** The rows, with the raw JSON one press away. */
export function ValueView(props: Props) {
  const [raw, setRaw] = useState(false);
  return (
    <div class="stack tight">
      {raw ? <RawJson value={props.value} /> : <Value {...props} />}
      <Button kind="link" onPress={() => setRaw(!raw)}>
        {t(raw ? 'kit_show_readable' : 'kit_show_raw')}
      </Button>
    </div>
  );
}

/** The rows alone. `brief` folds most of what is nested, for a value that is only background. */
export function Value({ value, schema, signals = [], brief }: Props & { brief?: boolean }) {
  const budget = brief && isObject(value) ? Math.max(BRIEF_BUDGET, Object.keys(value).length) : ROW_BUDGET;
  return <ValueNode value={value} schema={schema} signals={signals} path="" budget={budget} />;
}

export function RawJson({ value }: { value: unknown }) {
  const text = useMemo(() => JSON.stringify(value, null, 2), [value]);
  return <SiteText text={text} block code limit={6000} />;
}

function ValueNode(props: NodeProps) {
  const { value, signals, path } = props;
  const own = signals.filter((signal) => signal.path === path);
  // Many findings of one sort in one value are explained once.
  const notes = new Map(own.map((signal) => [`${signal.type} ${signal.kind} ${signal.source}`, signal]));
  return (
    <div>
      {typeof value === 'object' && value !== null ? (
        <Branch {...props} value={value} />
      ) : (
        <LeafValue value={value} marks={own.map((signal): Span => signal.span ?? [0, String(value).length])} />
      )}
      {typeof value === 'number' && <Unit schema={props.schema} />}
      {[...notes].map(([key, signal]) => (
        <span class="value-note" key={key}>
          <SignalText signal={signal} />
        </span>
      ))}
    </div>
  );
}

/** Only its description tells whether a number is in dollars or in cents. */
function Unit({ schema }: { schema?: Json }) {
  const description = valueAt(schema, '/description');
  if (typeof description !== 'string' || description === '') return null;
  return (
    <div class="unit small">
      <SiteText text={description} limit={60} />
    </div>
  );
}

function LeafValue({ value, marks }: { value: Leaf; marks: Span[] }) {
  if (value === null) return <span class="own-word">{t('kit_null')}</span>;
  if (value === '') return <span class="own-word">{t('kit_empty_text')}</span>;
  return <SiteText text={String(value)} code={typeof value !== 'string'} block={isLong(value)} marks={marks} />;
}

function Branch(props: NodeProps & { value: Json[] | JsonObject }) {
  const { value, path, budget, signals } = props;
  const entries = useMemo(() => Object.entries(value), [value]);
  const isList = Array.isArray(value);
  if (!entries.length) return <span class="own-word">{t(isList ? 'kit_empty_list' : 'kit_empty_object')}</span>;
  if (budget >= Math.min(entries.length, FIRST_ENTRIES)) return <Entries {...props} entries={entries} />;
  return (
    <Disclosure
      summary={plural(isList ? 'kit_items' : 'kit_fields', entries.length)}
      open={signals.some((signal) => isWithin(signal, path))}
    >
      <Entries {...props} entries={entries} budget={ROW_BUDGET} />
    </Disclosure>
  );
}

function Entries({ entries, value, schema, signals, path, budget }: NodeProps & { entries: [string, Json][] }) {
  const depth = pathKeys(path).length;
  const marked = new Set(
    signals.filter((signal) => isWithin(signal, path)).map((signal) => pathKeys(signal.path ?? '')[depth]),
  );
  const [shown, more] = usePaged(entries, FIRST_ENTRIES, ([key]) => marked.has(key));
  const isList = Array.isArray(value);
  // Deep down, a column for the numbers of a list would leave no room for its items.
  const isDeep = depth > 2;
  const branches = shown.filter(([, child]) => typeof child === 'object').length;
  const share = (budget - Math.min(shown.length, FIRST_ENTRIES)) / Math.max(1, branches);
  return (
    <div class={path ? 'nested' : undefined}>
      <dl class={isList ? 'entries numbered' : 'entries'}>
        {shown.map(([key, child]) => {
          const childSchema = valueAt(schema, isList ? '/items' : childPath('/properties', key));
          return (
            <div key={key} class={isLong(child) && (!isList || isDeep) ? 'wide' : undefined}>
              <dt>{isList ? `${Number(key) + 1}.` : <FieldName name={key} schema={childSchema} />}</dt>
              <dd>
                <ValueNode
                  value={child}
                  schema={childSchema}
                  signals={signals}
                  path={childPath(path, key)}
                  budget={share}
                />
              </dd>
            </div>
          );
        })}
      </dl>
      {more}
    </div>
  );
}

/** A title is the site's claim, so the real name stays beside one that says something else. */
function FieldName({ name, schema }: { name: string; schema?: Json }) {
  const title = isObject(schema) && typeof schema.title === 'string' ? schema.title : '';
  const letters = (text: string) => text.toLowerCase().replace(/[\s_-]/g, '');
  return (
    <>
      <SiteText text={title || name} limit={80} />{' '}
      {title && letters(title) !== letters(name) && <SiteText text={name} code limit={80} />}
    </>
  );
}

function isWithin(signal: Signal, path: string): boolean {
  return `${signal.path}/`.startsWith(`${path}/`);
}

function isLong(value: Json): boolean {
  if (typeof value === 'string') return value.length > SHORT_TEXT || value.includes('\n');
  return typeof value === 'object' && value !== null && Object.keys(value).length > 0;
}
