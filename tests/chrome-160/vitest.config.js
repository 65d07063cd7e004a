// The browser tests again, with the shapes of Chrome 160 laid over the API, and those that need these shapes.
import { defineConfig } from 'vitest/config';
import { WITH_HATCHWAY, WITHOUT_HATCHWAY } from './setup.js';

export default defineConfig({
  test: {
    include: ['tests/browser/*.test.js', 'tests/chrome-160/*.test.js'],
    // `hatchway connect` finds the build by its folder, and this is a copy.
    exclude: ['tests/browser/mcp-setup.test.js'],
    globalSetup: 'tests/chrome-160/setup.js',
    env: { WITH_HATCHWAY, WITHOUT_HATCHWAY },
    testTimeout: 90_000,
    hookTimeout: 90_000,
    expect: { poll: { timeout: 20_000, interval: 25 } },
    maxWorkers: 2,
  },
});
