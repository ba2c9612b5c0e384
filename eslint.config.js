import { createTypeScriptImportResolver } from "eslint-import-resolver-typescript";
import importX from "eslint-plugin-import-x";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import typescript from "typescript-eslint";

// Imports run down this list, never up.
const LAYERS = [
  "app",
  "cli",
  "components",
  "lib/server-actions",
  "lib/shared-runtime.ts",
  "lib/runtime.ts",
  "lib/mcp",
  "lib/openapi",
  "lib/agent",
  "lib/workflows",
  "lib/models",
  "lib/office",
  "lib/tools",
  "lib/platform",
];

// The files under lib/ that need no Node, and so may reach the browser.
const BROWSER_SAFE = [
  "agent/messages",
  "office/files/limits",
  "office/files/names",
  "office/messages/html/attachment-url",
  "office/files/citations",
  "office/messages/accounts/presets",
  "office/messages/answering",
  "office/data/draw-chart",
  "office/data/format-cell",
  "office/notices/kinds",
  "office/tasks/values",
  "platform/auth/surfaces",
  "platform/config/chat-services",
  "platform/config/providers",
  "platform/dates/format",
  "platform/format-size",
  "platform/markdown",
  "platform/shell-word",
  "tools/results",
  "workflows/language/limits",
  "workflows/language/references",
  "workflows/language/step-name",
  "tools/ledger/preview-text",
];

const restrictImports = (pattern) => ({
  "@typescript-eslint/no-restricted-imports": ["error", { patterns: [pattern] }],
});

export default defineConfig(
  globalIgnores([".next", "dist", "lib/platform/db/generated", "next-env.d.ts", "test-results"]),
  typescript.configs.recommended,
  {
    files: ["{app,cli,components,lib,scripts}/**/*.{ts,tsx}"],
    plugins: { "import-x": importX },
    languageOptions: { parserOptions: { projectService: true } },
    settings: {
      "import-x/resolver-next": [createTypeScriptImportResolver()],
      "import-x/extensions": [".ts", ".tsx"],
      "import-x/parsers": { "@typescript-eslint/parser": [".ts", ".tsx"] },
      "import-x/ignore": ["node_modules", "generated"],
    },
    rules: {
      "@typescript-eslint/explicit-module-boundary-types": "error",
      "@typescript-eslint/no-floating-promises": "error",
      "@typescript-eslint/await-thenable": "error",
      "import-x/no-cycle": ["error", { ignoreExternal: true }],
      "import-x/no-restricted-paths": [
        "error",
        { zones: LAYERS.slice(1).map((target, index) => ({ target, from: LAYERS.slice(0, index + 1) })) },
      ],
    },
  },
  {
    // These export annotated tables, and the rule cannot see a function's type through a tuple.
    files: ["lib/platform/dates/words-*.ts"],
    rules: { "@typescript-eslint/explicit-module-boundary-types": "off" },
  },
  {
    files: ["lib/**/*.ts"],
    ignores: ["lib/server-actions/**"],
    rules: restrictImports({ regex: "^next(/|$)", message: "Under lib/, only server-actions/ knows Next." }),
  },
  {
    files: ["components/**/*.{ts,tsx}"],
    extends: [reactHooks.configs.flat.recommended],
    rules: restrictImports({
      regex: `^@/lib/(?!server-actions/|(${BROWSER_SAFE.join("|")})$)`,
      allowTypeImports: true,
      message: "Components import only server actions, types and files that need no Node.",
    }),
  },
);
