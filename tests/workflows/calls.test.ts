import { beforeEach, expect, test } from "vitest";
import { type Person, Rig, sum } from "./rig";

const rig = new Rig();
let ann: Person;

beforeEach(async () => {
  ann = await rig.join();
  await ann.perform("save_workflow", { name: "Double", steps: [sum("{{$inputs.n}} * 2", "twice")] });
});

const double = (inputs?: unknown) => ({
  tool: "run_workflow",
  input: { name: "Double", inputs },
  as: "inner",
});

test.each([
  ["a missing input", [double()], /^Step 1 .*needs the input "n"/],
  ["an unknown output", [double({ n: 1 }), sum("$inner.outputs.thrice.result")], /^Step 2 .*It has: twice/],
  ["an unknown field of one", [double({ n: 1 }), sum("$inner.outputs.twice.total")], /^Step 2 .*"total"/],
])("%s of a called workflow is refused on saving", async (_what, steps, message) => {
  expect((await ann.call("save_workflow", { name: "Trial", steps })).error?.message).toMatch(message);
});

test.each(["$inputs", '{"n": 4}'])("a called workflow takes its inputs as %s", async (inputs) => {
  const run = await ann.saveAndStart([double(inputs), sum("$inner.outputs.twice.result", "end")], { n: 4 });
  expect(run.outputs.end).toMatchObject({ result: "8" });
});
