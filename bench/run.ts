// npm run bench, or one part of it: npm run bench -- turns
import { benchScale } from "./scale";
import { benchTurns } from "./turns";
import { benchWorkbench } from "./workbench";

const PARTS = { turns: benchTurns, scale: benchScale, workbench: benchWorkbench };

for (const [name, run] of Object.entries(PARTS)) {
  if ((process.argv[2] ?? name) === name) await run();
}
