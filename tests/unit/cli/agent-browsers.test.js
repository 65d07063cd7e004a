import { expect, test } from 'vitest';
import { knownBrowsers } from '../../../src/cli/agents/browsers';
import { loopbackUrl } from '../../../src/cli/agents/endpoint';

test.each([
  ['linux', {}, '/home/a', '/home/a/.config/google-chrome'],
  ['linux', { XDG_CONFIG_HOME: '/config' }, '/home/a', '/config/google-chrome'],
  ['darwin', {}, '/Users/a', '/Users/a/Library/Application Support/Google/Chrome'],
  ['win32', {}, 'C:\\Users\\a', 'C:\\Users\\a\\AppData\\Local\\Google\\Chrome\\User Data'],
])("on %s with %j, Chrome's profiles are looked for where it keeps them", (platform, env, home, folder) => {
  expect(knownBrowsers(platform, env, home)[0].dataFolder).toBe(folder);
});

test('only an endpoint on this machine is taken', () => {
  for (const text of ['9222', 'localhost:9222', 'ws://[::1]:9222/devtools'])
    expect(loopbackUrl(text).port).toBe('9222');
  for (const text of ['shop.example:9222', 'http://127.0.0.1.shop.example', 'file:///'])
    expect(() => loopbackUrl(text)).toThrow('on this machine');
});
