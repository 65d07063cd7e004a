// The recent calls, and all that Hatchway has seen. They are read ahead, so that a preview is whole when it appears.
import { computed, signal } from '@preact/signals';
import type { EventOf } from '../../log/format/event';
import { headSeq } from '../../log/store/events';
import { readLogState } from '../../log/store/log-state';
import { fieldsOfInput, fieldsOfSchema, type SeenTool } from '../../policy/seen';
import { messageOf } from '../../protocol/message-of';
import { inputOf, isRuledCall } from '../../review/logged-call';
import { createTurns } from '../../store/turns';
import { database } from '../kit/database';
import type { Query } from '../kit/query';
import { activeTab } from '../kit/state';

const RECENT_CALLS = 500;
/** How far back the calls are sought, in a log that is full of other events. */
const RECENT_EVENTS = 10_000;

type Call = EventOf<'decision'>;
type Recent = { calls: Call[]; defined: SeenTool[]; definitions: number; through: number; removed: number };

export const recent = signal<Query<Recent>>({ phase: 'loading' });

async function definedTools(): Promise<SeenTool[]> {
  return (await database().definitions.toArray()).map(({ origin, definition: { name, inputSchema } }) => {
    const [fields, texts] = [fieldsOfSchema(inputSchema), fieldsOfSchema(inputSchema, 'string')];
    return { origin, topOrigin: origin, name, fields, texts };
  });
}

async function readOn(last: Recent | undefined): Promise<Recent> {
  const db = database();
  const [through, { removed }, definitions] = await Promise.all([
    headSeq(db),
    readLogState(db),
    db.definitions.count(),
  ]);
  // What was erased or pruned must not live on in a preview or a suggestion.
  const kept = last?.removed === removed ? last : undefined;
  if (kept?.through === through) return kept;
  const after = Math.max(kept?.through ?? 0, through - RECENT_EVENTS);
  const newest = db.events.where('seq').between(after, through, false, true).reverse();
  const added = (await newest.filter(isRuledCall).limit(RECENT_CALLS).toArray()).filter(isRuledCall).reverse();
  const calls = kept && added.length === 0 ? kept.calls : [...(kept?.calls ?? []), ...added].slice(-RECENT_CALLS);
  const defined = kept?.definitions === definitions ? kept.defined : await definedTools();
  return { calls, defined, definitions, through, removed };
}

const inTurn = createTurns();

export function updateRecent(): Promise<void> {
  return inTurn(async () => {
    const last = recent.peek();
    try {
      recent.value = { phase: 'ready', value: await readOn(last.phase === 'ready' ? last.value : undefined) };
    } catch (error) {
      recent.value = { phase: 'failed', message: messageOf(error) };
    }
  });
}

/** A rule can name a tool, an operation that it runs, or an alias of either. */
function calledTools(call: Call): SeenTool[] {
  return [{ ...call, name: call.tool }, ...(call.operations ?? [])].flatMap((part) => {
    const [fields, texts] = [fieldsOfInput(inputOf(part)), fieldsOfInput(inputOf(part), 'string')];
    return [part.name, ...(part.aliases ?? [])].map((name) => ({
      origin: call.origin,
      topOrigin: call.top_origin,
      name,
      fields,
      texts,
    }));
  });
}

const ready = computed(() => (recent.value.phase === 'ready' ? recent.value.value : undefined));
export const recentCalls = computed(() => ready.value?.calls);
const defined = computed(() => ready.value?.defined);

/** Those of the tab in front come first, then those that were called last. */
export const seenTools = computed((): SeenTool[] | undefined => {
  if (!recentCalls.value || !defined.value) return undefined;
  const inFront = (activeTab.value?.documents ?? []).flatMap(({ place: { origin, topOrigin }, tools }) =>
    tools.map(({ name }) => ({ origin, topOrigin, name })),
  );
  return [...inFront, ...recentCalls.value.toReversed().flatMap(calledTools), ...defined.value];
});
