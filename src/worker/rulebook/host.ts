import { browser } from 'wxt/browser';

type Values = Record<string, unknown>;

/** All that the rulebook needs of the browser. */
export type Host = {
  isIncognito: boolean;
  isInstalledByAdmin(): Promise<boolean>;
  readManaged(): Promise<Values>;
  readLocal(key: string): Promise<unknown>;
  writeLocal(values: Values): Promise<void>;
  onManagedChange(listener: () => void): void;
  onLocalChange(key: string, listener: () => void): void;
};

export function browserHost(): Host {
  const { managed, local } = browser.storage;
  return {
    isIncognito: browser.extension.inIncognitoContext,
    isInstalledByAdmin: async () => (await browser.management.getSelf()).installType === 'admin',
    readManaged: () => managed.get(null),
    readLocal: async (key) => (await local.get(key))[key],
    writeLocal: (values) => local.set(values),
    onManagedChange: (listener) => managed.onChanged.addListener(() => listener()),
    onLocalChange: (key, listener) => local.onChanged.addListener((changes) => key in changes && listener()),
  };
}
