import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: { include: ["tests/**/*.test.ts"], maxWorkers: 2, testTimeout: 120_000, hookTimeout: 60_000 },
});
