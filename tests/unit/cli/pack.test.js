import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'plist';
import { expect, test } from 'vitest';
import { preset } from '../../../src/policy/presets';
import { hatchway, saved } from './support';

const URL = 'https://it.example/hatchway';
const MANIFEST = JSON.stringify({ manifest_version: 3, name: 'Small', version: '1.2.3' });

function workplace() {
  const folder = dirname(saved(''));
  const [key, out, extension] = ['keys/team.pem', 'out', 'extension'].map((name) => join(folder, name));
  mkdirSync(extension);
  writeFileSync(join(extension, 'manifest.json'), MANIFEST);
  const read = (name, encoding = 'utf8') => readFileSync(join(out, name), encoding);
  return {
    ...{ key, out, extension, read },
    pack: (...more) => hatchway('pack', '--key', key, '--url', URL, '--out', out, '--extension', extension, ...more),
    id: () => /appid="([a-p]{32})"/.exec(read('updates.xml'))[1],
  };
}

test('a missing key is made for its owner alone, and gives the same id from then on', async () => {
  const { pack, key, id, read, extension } = workplace();
  expect(await pack()).toMatchObject({ code: 0, stdout: expect.stringContaining('Made the key') });
  if (process.platform !== 'win32') expect(statSync(key).mode & 0o777).toBe(0o600);
  const first = id();
  expect((await pack()).stdout).not.toContain('Made the key');
  expect(id()).toBe(first);
  expect(read('hatchway-1.2.3.crx', 'latin1').slice(0, 8)).toBe('Cr24\x03\0\0\0');
  expect(read('updates.xml')).toContain(`codebase="${URL}/hatchway-1.2.3.crx" version="1.2.3"`);
  expect(readFileSync(join(extension, 'manifest.json'), 'utf8')).toBe(MANIFEST);
});

test('each platform is given the same policy', async () => {
  const { pack, id, read } = workplace();
  const settings = {
    collector: 'https://otel.example',
    collector_headers: 'A: 1\nB: 2',
    person_label: 'CORP\\Zoë <"z">',
    least_retention_days: 180,
    lock_log: true,
  };
  await pack('--settings', saved(JSON.stringify(settings)), '--ruleset', saved(JSON.stringify(preset())));
  const forced = `${id()};${URL}/updates.xml`;
  const linux = JSON.parse(read('hatchway.json'));
  const values = linux['3rdparty'].extensions[id()];
  expect(linux.ExtensionInstallForcelist).toEqual([forced]);
  expect(values).toMatchObject({ ...settings, required: true, expected_keys: Object.keys(settings).join(', ') });
  expect(JSON.parse(values.ruleset)).toEqual(preset());

  expect(parse(read('hatchway.mobileconfig')).PayloadContent).toMatchObject([
    { PayloadType: 'com.google.Chrome', ExtensionInstallForcelist: [forced] },
    { PayloadType: `com.google.Chrome.extensions.${id()}`, ...values },
  ]);
  expect(read('hatchway.reg', 'utf16le').split('\r\n')).toEqual(
    expect.arrayContaining([
      '\ufeffWindows Registry Editor Version 5.00',
      expect.stringContaining(`"="${forced}"`),
      `[HKEY_LOCAL_MACHINE\\Software\\Policies\\Google\\Chrome\\3rdparty\\extensions\\${id()}\\policy]`,
      '"collector_headers"=hex(1):41,00,3a,00,20,00,31,00,0a,00,42,00,3a,00,20,00,32,00,00,00',
      String.raw`"person_label"="CORP\\Zoë <\"z\">"`,
      '"least_retention_days"=dword:000000b4',
      '"lock_log"=dword:00000001',
    ]),
  );
});

test.each([
  [2, 'must begin with https://', () => ['--url', 'http://it.example']],
  [2, 'plain address', () => ['--url', `${URL}?token=1`]],
  [2, 'one of chrome', () => ['--browser', 'lynx']],
  [2, 'must lie outside', ({ extension }) => ['--key', join(extension, 'key.pem')]],
  [1, 'no built extension', ({ out }) => ['--extension', out]],
  [1, 'Cannot make the folder', () => ['--out', saved('')]],
  [1, 'one JSON object', () => ['--settings', saved('[')]],
  [1, 'not valid UTF-8', () => ['--settings', saved(Buffer.from('{"person_label": "Jürgen"}', 'latin1'))]],
  [1, 'no setting "lock"', () => ['--settings', saved('{"lock": true}')]],
  [1, '"lock_log": It must be true or false', () => ['--settings', saved('{"lock_log": "true"}')]],
  [1, '"least_retention_days"', () => ['--settings', saved('{"least_retention_days": 0}')]],
])('it exits %i with "%s", and writes nothing', async (code, message, flags) => {
  const place = workplace();
  expect(await place.pack(...flags(place))).toMatchObject({ code, stderr: expect.stringContaining(message) });
  expect([place.key, place.out].filter(existsSync)).toEqual([]);
});

test('settings that PowerShell wrote, as UTF-16, are read', async () => {
  const { pack, read } = workplace();
  await pack('--settings', saved(Buffer.from('\ufeff{"person_label": "Jürgen"}', 'utf16le')));
  expect(read('hatchway.reg', 'utf16le')).toContain('Jürgen');
});

test('a file that is no key is left as it is', async () => {
  const key = saved('notes');
  const { code, stderr } = await workplace().pack('--key', key);
  expect([code, readFileSync(key, 'utf8')]).toEqual([1, 'notes']);
  expect(stderr).toContain('not an RSA private key');
});
