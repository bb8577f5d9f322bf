import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    setupFiles: ["test/support/seed.ts"],
    // Tests compile, prove and mine for real, so these limits only catch hangs.
    testTimeout: 240_000,
    hookTimeout: 240_000,
  },
});
