/** These run inside an extension page. */

/** Opens a port of the test's own to the worker, as the panel does, and keeps what arrives in `window.link`. */
export function connectToWorker() {
  if (window.link?.port) return;
  const link = {
    port: chrome.runtime.connect({ name: 'panel' }),
    cards: new Map(),
    ids: [],
    replies: new Map(),
    count: 0,
  };
  window.link = link;
  link.port.onMessage.addListener((message) => {
    if (message.type === 'reply') link.replies.get(message.id)(message.reply);
    else if (message.type === 'cards') {
      for (const card of message.changed) link.cards.set(card.id, card);
      link.ids = message.ids;
    } else link[message.type] = message[message.type];
  });
  link.port.onDisconnect.addListener(() => {
    link.port = undefined;
    for (const reply of link.replies.values()) reply({ ok: false, code: 'disconnected' });
  });
}

export function sendCommand(command, assertion) {
  const { link } = window;
  if (!link.port) return { ok: false, code: 'disconnected' };
  return new Promise((resolve) => {
    link.replies.set(++link.count, resolve);
    link.port.postMessage({ id: link.count, command, assertion });
  });
}

export function readTable(name) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open('hatchway');
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const reading = opening.result.transaction(name).objectStore(name).getAll();
      reading.onsuccess = () => resolve(reading.result);
      opening.result.close();
    };
  });
}

/** Keeps every write to the log waiting until `unlockLog()`. */
export function lockLog() {
  return new Promise((resolve) => {
    const opening = indexedDB.open('hatchway');
    opening.onsuccess = () => {
      const events = opening.result.transaction('events', 'readwrite').objectStore('events');
      let isLocked = true;
      window.unlockLog = () => {
        isLocked = false;
      };
      const hold = () => {
        events.get(0).onsuccess = () => {
          resolve();
          if (isLocked) hold();
        };
      };
      hold();
      opening.result.close();
    };
  });
}
