// The browser policy that keeps a debugging client out of Hatchway.
const BLOCKLIST = 'DeveloperToolsAvailabilityBlocklist';

/** From the extensions page, a client could switch Hatchway off. */
const blockedFor = (id: string) => [`chrome-extension://${id}`, 'chrome://extensions'];

export function debuggingPolicy(id: string): string[] {
  const blocked = blockedFor(id);
  return [
    'Linux: save this as hatchway-debugging.json in /etc/opt/chrome/policies/managed',
    '(Chromium: /etc/chromium, Edge: /etc/opt/edge, Brave: /etc/brave, each with /policies/managed).',
    `  ${JSON.stringify({ [BLOCKLIST]: blocked })}`,
    'Windows, as an administrator (Chromium: Policies\\Chromium, Edge: Policies\\Microsoft\\Edge, Brave: Policies\\BraveSoftware\\Brave):',
    ...blocked.map(
      (url, at) => `  reg add HKLM\\Software\\Policies\\Google\\Chrome\\${BLOCKLIST} /v ${at + 1} /d ${url} /f`,
    ),
    'macOS: put this into a configuration profile for com.google.Chrome (org.chromium.Chromium, com.microsoft.Edge, com.brave.Browser):',
    `  <key>${BLOCKLIST}</key>`,
    `  <array>${blocked.map((url) => `<string>${url}</string>`).join('')}</array>`,
    'Then restart the browser.',
  ];
}
