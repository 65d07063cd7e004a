import { readdirSync, readFileSync } from 'node:fs';
import { defineConfig } from 'wxt';

/** Joins `locales/<language>/*.json`, one file for each part of the panel, into Chrome's `messages.json`. */
function localeFiles() {
  return readdirSync('locales').map((language) => {
    const texts = readdirSync(`locales/${language}`).flatMap((file) =>
      Object.entries<string>(JSON.parse(readFileSync(`locales/${language}/${file}`, 'utf8'))),
    );
    const messages = Object.fromEntries(texts.map(([key, message]) => [key, { message }]));
    return { relativeDest: `_locales/${language}/messages.json`, contents: JSON.stringify(messages) };
  });
}

const EVERY_FRAME = {
  matches: ['<all_urls>'],
  run_at: 'document_start' as const,
  all_frames: true,
  match_about_blank: true,
  match_origin_as_fallback: true,
};

/** An `import` of the polyfill copies every member of `chrome`, which builds each API while a call waits for the worker. */
const requirePolyfill = {
  name: 'require-polyfill',
  load: (id: string) =>
    id.endsWith('@wxt-dev/webextension-polyfill/dist/browser.mjs')
      ? "export const browser = require('webextension-polyfill');"
      : null,
};

export default defineConfig({
  imports: false,
  modules: ['@wxt-dev/webextension-polyfill'],
  vite: () => ({ plugins: [requirePolyfill], build: { chunkSizeWarningLimit: 1000 } }),
  hooks: {
    'build:publicAssets': (_wxt, files) => {
      files.push(...localeFiles());
    },
  },
  manifest: {
    name: '__MSG_extension_name__',
    description: '__MSG_extension_description__',
    default_locale: 'en',
    minimum_chrome_version: '156',
    action: { default_title: '__MSG_extension_name__' },
    permissions: [
      'alarms',
      'nativeMessaging',
      'notifications',
      'scripting',
      'sidePanel',
      'storage',
      'unlimitedStorage',
    ],
    storage: { managed_schema: 'managed-schema.json' },
    host_permissions: ['<all_urls>'],
    // Incognito gets a worker of its own, whose IndexedDB lives in memory.
    incognito: 'split',
    commands: {
      'open-panel': { description: '__MSG_command_open_panel__', suggested_key: { default: 'Alt+Shift+H' } },
    },
    // Declared by hand: WXT's own content scripts announce themselves to the page.
    content_scripts: [
      { ...EVERY_FRAME, js: ['gate.js'] },
      { ...EVERY_FRAME, js: ['page.js'], world: 'MAIN' },
    ],
    // Only the worker may connect, to a collector. Each page forbids it to itself.
    content_security_policy: {
      extension_pages:
        "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; connect-src 'self' https: http:; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    },
  },
});
