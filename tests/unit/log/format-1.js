// The fixtures are made up, and frozen: every later version must open them as they are.
import 'fake-indexeddb/auto';
import { createPrivateKey, createPublicKey } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const fixturePath = (name) => fileURLToPath(new URL(`../../fixtures/format-1/${name}`, import.meta.url));

/** The key that signed the fixtures. Its seed is 32 zero bytes. */
export async function fixtureKey() {
  const der = Buffer.concat([Buffer.from('302e020100300506032b657004220420', 'hex'), Buffer.alloc(32)]);
  const { x } = createPublicKey(createPrivateKey({ key: der, format: 'der', type: 'pkcs8' })).export({ format: 'jwk' });
  return { privateKey: await crypto.subtle.importKey('pkcs8', der, 'Ed25519', false, ['sign']), publicKey: x };
}

/** Builds the database with plain IndexedDB, as format 1 left it, and gives its name. */
export async function restoreDatabase() {
  const { privateKey } = await fixtureKey();
  const { version, tables } = JSON.parse(readFileSync(fixturePath('database.json'), 'utf8'), (_, value) => {
    if (value === '$key') return privateKey;
    return value?.$array ? globalThis[value.$array].from(value.items) : value;
  });
  const name = crypto.randomUUID();
  const request = indexedDB.open(name, version);
  request.onupgradeneeded = () => {
    for (const [table, { keyPath, autoIncrement, indexes, keys, rows }] of Object.entries(tables)) {
      const store = request.result.createObjectStore(table, { keyPath, autoIncrement });
      for (const index of indexes) store.createIndex(index, index);
      for (const [at, row] of rows.entries()) store.add(row, keys?.[at]);
    }
  };
  await new Promise((resolve, reject) => Object.assign(request, { onsuccess: resolve, onerror: reject }));
  request.result.close();
  return name;
}
