// Commits each call before it replies. A result is only acknowledged.
const database = new Promise((resolve) => {
  const opening = indexedDB.open('floor');
  opening.onupgradeneeded = () => opening.result.createObjectStore('calls', { autoIncrement: true });
  opening.onsuccess = () => resolve(opening.result);
});

async function commit(call) {
  const transaction = (await database).transaction('calls', 'readwrite');
  transaction.objectStore('calls').add(call);
  transaction.commit();
  await new Promise((resolve) => transaction.addEventListener('complete', resolve));
}

chrome.runtime.onConnect.addListener((port) => {
  port.onMessage.addListener(async ({ id, call }) => {
    if (call) await commit(call);
    port.postMessage({ id });
  });
});
