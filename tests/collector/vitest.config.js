// Apart from the other tests, because it needs Go.
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/collector/*.test.js'],
    testTimeout: 180_000,
    expect: { poll: { timeout: 90_000, interval: 100 } },
  },
});
