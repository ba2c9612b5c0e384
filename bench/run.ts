// npm run bench, or one part of it: npm run bench -- turns
import { benchDocuments } from "./documents";
import { benchScale } from "./scale";
import { benchSearch } from "./search";
import { benchTurns } from "./turns";
import { benchWorkbench } from "./workbench";

const PARTS = {
  turns: benchTurns,
  scale: benchScale,
  documents: benchDocuments,
  search: benchSearch,
  workbench: benchWorkbench,
};

for (const [name, run] of Object.entries(PARTS)) {
  if ((process.argv[2] ?? name) === name) await run();
}
