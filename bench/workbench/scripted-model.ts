// Plays the scripts as a model. All that it has is the request that Deskhand sends to one.
import type { ModelRequest, Reply } from "../../tests/support/model-server";
import { type Call, type Script } from "./scripts";

interface Definition {
  function: { name: string; parameters: { properties: object } };
}

const CUT_OFF = /\(Cut|shown\. Narrow/;
const FAILED = /^(?:Error|Failed|Not sent)/;

function assertOffered({ name, input }: Call, { body }: ModelRequest): void {
  const tool = (body.tools as Definition[]).find((tool) => tool.function.name === name);
  const fields = Object.keys(tool?.function.parameters.properties ?? {});
  const unknown = Object.keys(input).find((field) => !fields.includes(field));
  if (!tool || unknown) throw new Error(`The model is not offered ${name} ${unknown ?? ""}`);
}

/** Replays the script over the results so far. A script may not lean on a result that failed or was cut off. */
export function playScript(scripts: Script[], request: ModelRequest): Reply {
  const text = request.lastUserText.replace(/^\[From .*\]\s*/, "");
  const [match] = scripts.flatMap(({ phrasings, play }) =>
    phrasings.flatMap((phrasing) => (phrasing.test(text) ? [play(phrasing.exec(text)!.groups!)] : [])),
  );
  if (!match) throw new Error(`No script reads: ${text}`);
  const results = [...request.results];
  const unusable = results.find((result) => CUT_OFF.test(result) || FAILED.test(result));
  if (unusable) throw new Error(`Unusable result: ${unusable.slice(-300)}`);

  let step = match.next();
  while (!step.done && results.length > 0) step = match.next(results.splice(0, step.value.length));
  if (step.done || step.value.length === 0) return { text: "Done." };
  for (const call of step.value) assertOffered(call, request);
  return { calls: step.value };
}
