import { browser } from 'wxt/browser';
import type { GateMessage } from '../../protocol/gate-messages';
import type { Unguarded } from '../../protocol/guard-status';
import { createTurns } from '../../store/turns';
import type { Core } from '../core';
import type { Gate } from '../gates/gate';
import { atTool } from '../gates/identity';
import { lookEarlyOn } from '../injection';

const MOST_EVENTS = 100;
const LOGGED_APIS = 'unknown_apis';

const inTurn = createTurns();

/** An API of the browser's is on every page, and the log must not become a history. So each is logged once a session. */
function isFirstSighting(name: string): Promise<boolean> {
  return inTurn(async () => {
    const { session } = browser.storage;
    const logged = ((await session.get(LOGGED_APIS))[LOGGED_APIS] ?? []) as string[];
    if (logged.includes(name)) return false;
    await session.set({ [LOGGED_APIS]: [...logged, name].slice(-MOST_EVENTS) });
    return true;
  });
}

/** Takes a gate's report of all that it does not guard. */
export function noteUnguarded(core: Core, gate: Gate, { tools }: GateMessage<'unguarded'>): void {
  async function log({ name, cause }: Unguarded): Promise<void> {
    if (cause === 'unknown_api' && !(await isFirstSighting(name))) return;
    await core.log.append({ kind: 'unguarded', ...atTool(gate, name), reason_code: cause });
  }
  for (const found of tools.filter(({ isNew }) => isNew).slice(0, MOST_EVENTS)) log(found).catch(() => {});
  if (tools.some(({ cause }) => cause === 'late_api')) lookEarlyOn(gate.place.origin).catch(console.error);
  gate.unguarded = tools.map(({ name, cause }) => ({ name, cause }));
  core.documents.changed(gate);
}
