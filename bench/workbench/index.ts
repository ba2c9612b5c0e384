// npm run bench -- workbench FOLDER [ID…]
// It shows that the tools are enough for each request. It does not show that any real model would use them so.
import { startModelServer } from "../../tests/support/model-server";
import { printTable } from "../measure";
import { readRequests, readSandbox, type Request, type Sandbox } from "./sandbox";
import { playScript } from "./scripted-model";
import { NARROW_UNFINISHED, type Script, SCRIPTS } from "./scripts";
import { runTrials, type Trial } from "./trials";

const MOST_STEPS = 6;

function summarise(label: string, trials: Trial[]): string[] {
  const passed = trials.filter(({ faults }) => faults.length === 0);
  return [
    label.length > 80 ? `${label.slice(0, 79)}…` : label,
    `${passed.length}/${trials.length}`,
    String(trials.filter(({ hasSideEffect }) => hasSideEffect).length),
    String(Math.max(...trials.map(({ steps }) => steps))),
  ];
}

async function perform(scripts: Script[], sandbox: Sandbox, requests: Request[]): Promise<Trial[]> {
  const model = await startModelServer({ recordRequests: false });
  model.script((request) => playScript(scripts, request));
  const trials: Trial[] = [];
  try {
    const settings = { base_url: model.url, api: "chat", context_tokens: 128_000 };
    for await (const trial of runTrials(sandbox, requests, settings)) {
      const { request, steps, faults } = trial;
      faults.push(...new Set(model.refusals.splice(0)), ...(steps > MOST_STEPS ? [`${steps} steps`] : []));
      if (faults.length > 0) console.log([`${request.id}: ${request.query}`, ...faults].join("\n  "));
      trials.push(trial);
    }
  } finally {
    await model.close();
  }
  return trials;
}

export async function benchWorkbench(): Promise<void> {
  const [folder, ...ids] = process.argv.slice(3);
  if (!folder) return console.log("\nWorkBench needs its data: npm run bench -- workbench FOLDER");
  const sandbox = readSandbox(folder);
  const requests = readRequests(folder).filter(({ id }) => ids.length === 0 || ids.includes(id));
  if (requests.length === 0)
    throw new Error(`${folder} has no request with any of these ids: ${ids.join(", ")}`);
  const trials = await perform(SCRIPTS, sandbox, requests);
  const rows = [...new Set(requests.map(({ template }) => template))].map((template) =>
    summarise(
      template,
      trials.filter(({ request }) => request.template === template),
    ),
  );
  rows.push(summarise("All", trials));

  const disputed = requests.filter(({ query }) =>
    NARROW_UNFINISHED.phrasings.some((phrasing) => phrasing.test(query)),
  );
  if (disputed.length > 0) {
    const again = await perform([NARROW_UNFINISHED], sandbox, disputed);
    rows.push(
      summarise('Not counted: "unfinished" read as only "in progress", as the answers have it', again),
    );
  }
  printTable(["Template", "Passed", "Side effects", "Most steps"], rows);
  const idle = requests.filter(({ actions }) => actions.length === 0);
  console.log(`\nDoing nothing would pass ${idle.length} of ${requests.length}.`);
}
