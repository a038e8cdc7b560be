import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'unit',
          include: ['tests/**/*.test.js'],
          exclude: ['tests/{hosts,shells}/**'],
          testTimeout: 60_000,
        },
      },
      { test: { name: 'shells', include: ['tests/shells/*.test.js'], testTimeout: 120_000 } },
      {
        test: {
          name: 'hosts',
          include: ['tests/hosts/*.test.js'],
          testTimeout: 180_000,
          hookTimeout: 180_000,
        },
      },
    ],
  },
});
