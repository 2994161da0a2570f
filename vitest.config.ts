import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["src/**/*.test.ts"],
    setupFiles: ["src/engine/testing/seed.ts"],
    isolate: false,
    testTimeout: 60_000,
  },
});
