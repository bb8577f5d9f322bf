import { defineConfig } from "vitest/config";

export default defineConfig(({ mode }) => ({
  test: {
    // The modes are "test", "slow" and "browser".
    include: [`test/**/*.${mode}.ts`],
    setupFiles: ["test/support/setup.ts"],
    // Loading the EVM, snarkjs and the provers afresh for each of the quick files would take a quarter of their time.
    isolate: mode !== "test",
    maxWorkers: "100%",
    // Tests compile, prove and mine for real, so these limits only catch hangs.
    testTimeout: 240_000,
    hookTimeout: 240_000,
  },
}));
