// One policy, as each platform takes it.
import { createHash } from 'node:crypto';
import { build } from 'plist';
import type { ManagedValues } from './managed-values';

/** Where each browser reads its policies. */
export const POLICY_PLACES = new Map([
  ['chrome', { linux: '/etc/opt/chrome', windows: 'Google\\Chrome', macos: 'com.google.Chrome' }],
  ['chromium', { linux: '/etc/chromium', windows: 'Chromium', macos: 'org.chromium.Chromium' }],
  ['edge', { linux: '/etc/opt/edge', windows: 'Microsoft\\Edge', macos: 'com.microsoft.Edge' }],
]);

export type Deployment = { id: string; updateUrl: string; values: ManagedValues };

const forcedEntry = ({ id, updateUrl }: Deployment) => `${id};${updateUrl}`;
const hashOf = (text: string) => createHash('sha256').update(text).digest();

export function linuxPolicy(deployment: Deployment): string {
  const policy = {
    ExtensionInstallForcelist: [forcedEntry(deployment)],
    '3rdparty': { extensions: { [deployment.id]: deployment.values } },
  };
  return `${JSON.stringify(policy, null, 2)}\n`;
}

function registryValue(value: ManagedValues[string]): string {
  if (typeof value !== 'string') return `dword:${Number(value).toString(16).padStart(8, '0')}`;
  if (!/\p{Cc}/u.test(value)) return `"${value.replace(/[\\"]/g, '\\$&')}"`;
  // Quotes cannot hold a line break. This is a string too, written as its bytes.
  return `hex(1):${Buffer.from(`${value}\0`, 'utf16le')
    .toString('hex')
    .replace(/..(?!$)/g, '$&,')}`;
}

/** In UTF-16, as the Registry Editor writes it. */
export function windowsPolicy(deployment: Deployment, vendorKey: string): Buffer {
  const root = `HKEY_LOCAL_MACHINE\\Software\\Policies\\${vendorKey}`;
  const own = `${root}\\3rdparty\\extensions\\${deployment.id}\\policy`;
  // The entries of a list are named by numbers. A low one would replace an extension that the team already forces.
  const entry = 1000 + (hashOf(deployment.id).readUInt16BE() % 9000);
  const lines = [
    '\ufeffWindows Registry Editor Version 5.00',
    '',
    `[${root}\\ExtensionInstallForcelist]`,
    `"${entry}"=${registryValue(forcedEntry(deployment))}`,
    '',
    // An import only adds, so the keys of an earlier policy are deleted first.
    `[-${own}]`,
    '',
    `[${own}]`,
    ...Object.entries(deployment.values).map(([key, value]) => `"${key}"=${registryValue(value)}`),
    '',
  ];
  return Buffer.from(lines.join('\r\n'), 'utf16le');
}

/** A configuration profile. Its identifiers follow from the extension's id, so a later one replaces it. */
export function macosPolicy(deployment: Deployment, domain: string): string {
  const payload = (PayloadType: string, name: string) => {
    const PayloadIdentifier = `hatchway.${deployment.id}.${domain}.${name}`;
    const digits = hashOf(PayloadIdentifier).toString('hex', 0, 16).toUpperCase();
    const PayloadUUID = digits.replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
    return { PayloadType, PayloadIdentifier, PayloadUUID, PayloadVersion: 1 };
  };
  const profile = {
    ...payload('Configuration', 'profile'),
    PayloadDisplayName: 'Hatchway',
    PayloadScope: 'System',
    PayloadContent: [
      { ...payload(domain, 'install'), ExtensionInstallForcelist: [forcedEntry(deployment)] },
      { ...payload(`${domain}.extensions.${deployment.id}`, 'settings'), ...deployment.values },
    ],
  };
  return `${build(profile)}\n`;
}
