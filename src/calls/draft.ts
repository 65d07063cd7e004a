import type { EventDraft } from '../log/format/event';
import type { Call } from './call';
import type { Effect } from './events';
import { requestsIn, type State } from './state';

type Table = Exclude<keyof State, 'lastSeen' | 'listedUnder'>;
type KeyOf<Name extends Table> = State[Name] extends ReadonlyMap<infer Key, unknown> ? Key : never;
type RowOf<Name extends Table> = State[Name] extends ReadonlyMap<unknown, infer Row> ? Row : never;

/** The next state and its effects, while a transition works them out. The state that it began with is left as it was. */
export class Draft {
  readonly effects: Effect[] = [];
  readonly #copied = new Set<Table>();
  #nextSeq: number;

  constructor(
    public state: State,
    readonly now: number,
    nextSeq: number,
  ) {
    this.#nextSeq = nextSeq;
  }

  /** Without a row, it deletes. */
  set<Name extends Table>(table: Name, key: KeyOf<Name>, row?: RowOf<Name>): void {
    if (this.state[table].get(key as never) === row) return;
    if (!this.#copied.has(table)) this.state = { ...this.state, [table]: new Map<unknown, unknown>(this.state[table]) };
    this.#copied.add(table);
    const rows = this.state[table] as Map<unknown, unknown>;
    if (row === undefined) rows.delete(key);
    else rows.set(key, row);
  }

  deleteWhere<Name extends Table>(table: Name, isGone: (row: RowOf<Name>, key: KeyOf<Name>) => unknown): void {
    for (const [key, row] of [...this.state[table]] as [KeyOf<Name>, RowOf<Name>][])
      if (isGone(row, key)) this.set(table, key);
  }

  put(call: Call): void {
    this.set('calls', call.seq, call);
  }

  /** Each as it is when its turn comes, since the caller's work on one may change the next. */
  *calls(): Generator<Call> {
    for (const seq of [...this.state.calls.keys()]) {
      const call = this.state.calls.get(seq);
      if (call) yield call;
    }
  }

  *requests() {
    for (const call of this.calls()) if (call.kind === 'request') yield call;
  }

  request(seq: number) {
    const call = this.state.calls.get(seq);
    return call?.kind === 'request' ? call : undefined;
  }

  requestWithId(id: string) {
    return requestsIn(this.state).find((request) => request.id === id);
  }

  /** Gives the seq that the event will have. */
  log(draft: EventDraft, durable?: boolean): number {
    this.effects.push({ do: 'log', draft, durable });
    return this.#nextSeq++;
  }
}
