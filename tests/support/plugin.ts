import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Adds the tool `shout`. It prints as it loads, which must reach no protocol. */
export function addPlugin(dataDir: string) {
  const source = `console.log("noise");
    export default {
      name: "shout", description: "Shout.", readOnly: true, examples: [{ text: "hi" }],
      input: { properties: { text: { type: "string" } } },
      run: ({ text }) => ({ text: text.toUpperCase() }),
    };`;
  mkdirSync(join(dataDir, "plugins"), { recursive: true });
  writeFileSync(join(dataDir, "plugins/shout.mjs"), source);
}
