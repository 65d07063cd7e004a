import type { Browser } from 'wxt/browser';
import { LogError } from '../../log/store/log-error';
import { digestOf } from '../../protocol/digest';
import type { Json } from '../../protocol/json';
import { messageOf } from '../../protocol/message-of';
import { type Command, type FromPanel, fromPanelSchema } from '../../protocol/panel-commands';
import type { Reply, ToPanel } from '../../protocol/panel-state';
import type { HostLink } from '../agents/host-link';
import { CommandError, type Confirm } from '../commands';
import type { Core } from '../core';
import { wake } from '../gates/documents';
import { PasskeyRequired } from '../passkey';
import type { Connection } from '../ports';
import { createFeed, type Feed, type Topic } from './feed';
import { panelHandlers } from './handlers';

const FIND_HOST_MS = 2000;

export type PanelServer = ReturnType<typeof createPanelServer>;

function failureOf(error: unknown): Reply {
  if (error instanceof PasskeyRequired)
    return { ok: false, code: 'passkey_required', message: error.message, challenge: error.challenge };
  if (error instanceof CommandError) return { ok: false, code: error.code, message: error.message };
  if (error instanceof LogError) return { ok: false, code: error.cause, message: error.message };
  console.error(error);
  return {
    ok: false,
    code: 'internal_error',
    message: `Hatchway failed: ${messageOf(error)}`,
  };
}

/** Serves side panels. The caller has checked that the port is one. */
export function createPanelServer(core: Core, host: HostLink) {
  const handlers = panelHandlers(core);
  const feeds = new Set<Feed>();
  const announce = (topic: Topic) => () => {
    for (const feed of feeds) feed.changed(topic);
  };
  let head = 0;

  core.calls.onRequestChange(announce('cards'));
  core.calls.onRequestChange(announce('state'));
  core.calls.onChange((before) => {
    if ((['grants', 'trusts', 'holds'] as const).some((table) => before[table] !== core.calls.state()[table]))
      announce('state')();
  });
  core.changes.addEventListener('state', announce('state'));
  core.changes.addEventListener('sites', announce('state'));
  core.rulebook.onChange(announce('state'));
  core.rulebook.onChange(announce('log'));
  for (const type of ['state', 'sites']) core.changes.addEventListener(type, announce('tab'));
  core.rulebook.onChange(announce('tab'));
  core.guard.onChange((tabId) => {
    for (const feed of feeds) if (feed.isWatching(tabId)) feed.changed('tab');
  });
  core.log.onCommit((events) => {
    head = events.at(-1)?.seq ?? head;
    announce('log')();
    if (events.some(({ kind }) => kind === 'ruleset' || kind === 'passkey' || kind === 'setting')) {
      for (const feed of feeds) setTimeout(feed.resendCards, 100);
    }
  });

  async function carryOut(feed: Feed, { command, assertion }: FromPanel): Promise<unknown> {
    if (command.type === 'watch_tab') {
      await wake(command.tabId, 'report');
      return feed.watch(command.tabId);
    }
    const confirm: Confirm = (subjects = [digestOf(command)], newKey) =>
      core.passkey.confirm(subjects, assertion, newKey);
    const handler = handlers[command.type] as (command: Command, confirm: Confirm) => unknown;
    return handler(command, confirm);
  }

  return async function serve(port: Browser.runtime.Port): Promise<Connection> {
    head ||= await core.log.head();
    await Promise.all([core.holds.readPolicy(), core.agents.followPolicy(), core.guard.access.known()]);
    let isOpen = true;
    const post = (message: ToPanel) => isOpen && port.postMessage(message);
    const feed = createFeed(core, post, () => head);
    feeds.add(feed);
    // No event says that a host has been installed.
    const findHost = () => {
      if (!isOpen || core.agents.hasHost) return;
      host.connect();
      setTimeout(findHost, FIND_HOST_MS);
    };
    findHost();
    for (const topic of ['state', 'cards', 'log'] as const) feed.changed(topic);
    return {
      async receive(raw) {
        const { data: message, error } = fromPanelSchema.safeParse(raw);
        const reply: Reply = message
          ? await carryOut(feed, message).then((value) => ({ ok: true, value: value as Json }), failureOf)
          : { ok: false, code: 'bad_command', message: `Hatchway cannot do that: ${error.issues[0]?.message}.` };
        post({ type: 'reply', id: message?.id ?? Number(Reflect.get(Object(raw), 'id')), reply });
      },
      close(): void {
        isOpen = false;
        feeds.delete(feed);
      },
    };
  };
}
