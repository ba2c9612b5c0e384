// Bundles the command line, and with it everything under lib/: loading a few files is what keeps the start quick.
import { chmodSync, cpSync, rmSync } from "node:fs";
import { build } from "esbuild";

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: { deskhand: "cli/deskhand.ts", worker: "lib/office/files/reading/worker.ts" },
  outdir: "dist/cli",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  minifyWhitespace: true,
  // libsql is a native module, and Next finds its own files by path.
  external: ["next", "libsql"],
  // Bundled CommonJS packages still call require() for Node's own modules.
  banner: {
    js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
  },
});
chmodSync("dist/cli/deskhand.js", 0o755);
cpSync("node_modules/pdfjs-dist/cmaps", "dist/cmaps", { recursive: true });
