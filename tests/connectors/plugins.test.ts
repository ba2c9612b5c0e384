import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect, test, vi } from "vitest";
import { Harness } from "../api/harness";
import { makeFolder, openDesk } from "../durability/desk";
import { isAlive, openConnectors, writePlugins } from "./desk";

const [COUNT, VISITOR] = [...readFileSync("docs/plugins.md", "utf8").matchAll(/```js\n(.*?)```/gs)].map(
  ([, code]) => code!,
);

function plugin(name: string, run: string, extra = "readOnly: true") {
  const input = `{ properties: { way: { type: "string" } } }`;
  return `export default { name: "${name}", description: "Test", input: ${input}, ${extra}, async run({ way }) { ${run} } };`;
}

test("the manual's examples work, and a write waits for its card and runs once", async () => {
  const office = await openConnectors({}, { "count.js": COUNT!, "visitor.mjs": VISITOR! });
  const { call, approve, send, desk, dataDir } = office;
  expect((await call("count_words", { text: "Three short words" })).data).toEqual({ words: 3 });
  expect((await call("count_words", { txt: "" })).error).toMatchObject({
    code: "VALIDATION_ERROR",
    field: "txt",
  });

  const card = await call("log_visitor", { name: "Mira" });
  expect(card.action!.preview.fields).toEqual([
    { label: "name", value: "Mira" },
    { label: "guests", value: "0" },
  ]);
  await Promise.all([approve(card), approve(card)]);
  expect(await send("log_visitor", { name: "Bo", guests: "11" })).toMatchObject({
    state: "failed",
    error: { message: "More than 10 guests need a booking." },
  });

  const [unnoticed, noticed] = [
    await call("log_visitor", { name: "A" }),
    await call("log_visitor", { name: "B" }),
  ];
  writePlugins(dataDir, {
    "visitor.mjs": plugin("log_visitor", "throw new Error('Halfway')", "readOnly: false"),
  });
  for (const stale of [unnoticed, noticed])
    expect(await approve(stale)).toMatchObject({ state: "failed", error: { code: "CONFLICT" } });
  expect(await send("log_visitor")).toMatchObject({
    state: "unknown",
    error: { message: expect.stringMatching(/in part.*Halfway/) },
  });
  expect(JSON.parse(readFileSync(join(dataDir, "plugins/visitors.jsonl"), "utf8"))).toMatchObject({
    name: "Mira",
    host: desk.alice.user.email,
  });
});

test("a plug-in that misbehaves is cut off, and other calls go on", async () => {
  vi.stubEnv("OPENAI_API_KEY", "sk-ours");
  const wild = `
    if (way === "heap") for (const all = []; ; ) all.push(new Array(1e6).fill(0.5));
    if (way === "buffers") for (const all = []; ; ) all.push(Buffer.alloc(2 ** 24, 1));
    if (way === "exit") process.exit(0);
    if (way === "timer") await new Promise(() => setTimeout(() => { throw new Error("Later"); }));
    if (way === "huge") return "x".repeat(100e6);
    if (way === "circle") return globalThis;
    console.log("Hello from a plug-in");
    setTimeout(() => { throw new Error("Too late"); }, 50);
    const { pid } = (await import("node:child_process")).spawn("sleep", ["600"], { stdio: "inherit" });
    return { pid, key: process.env.OPENAI_API_KEY };`;
  const { call, log } = await openConnectors(
    {},
    {
      "wild.js": plugin("go_wild", wild, "readOnly: true, timeoutSeconds: 100"),
      "stuck.js": plugin(
        "get_stuck",
        "while (way); await new Promise(() => {});",
        "readOnly: true, timeoutSeconds: 0.5",
      ),
    },
  );
  const codes = {
    ...{ heap: "LIMIT_EXCEEDED", buffers: "LIMIT_EXCEEDED", huge: "LIMIT_EXCEEDED" },
    ...{ exit: "EXTERNAL_SERVICE_ERROR", timer: "EXTERNAL_SERVICE_ERROR", circle: "EXTERNAL_SERVICE_ERROR" },
  };
  const stuck = Promise.all([call("get_stuck", { way: "spin" }), call("get_stuck")]);
  const failing = Promise.all(
    Object.keys(codes).map(async (way) => [way, (await call("go_wild", { way })).error?.code]),
  );
  const { data } = await call<{ pid: number }>("go_wild");
  expect(data).toEqual({ pid: expect.any(Number) });
  expect(Object.fromEntries(await failing)).toEqual(codes);
  expect(await stuck).toMatchObject([{ error: { code: "TIMEOUT" } }, { error: { code: "TIMEOUT" } }]);
  await expect.poll(() => isAlive(data!.pid)).toBe(false);
  expect(log()).toContain("Hello from a plug-in");
});

// It waits out the limit for loading, and so runs beside the next test.
test.concurrent("a broken plug-in is reported, and the rest starts", async ({ expect, onTestFinished }) => {
  const folder = makeFolder();
  const broken = {
    "a-syntax.js": ["export default {", /SyntaxError/],
    "b-throws.js": ["throw new Error('No licence')", /No licence/],
    "c-waits.mjs": ["await new Promise(() => {})", /more than 5 seconds/],
    "d-empty.js": ["export const x = 1", /export default/],
    "e-field.js": [plugin("misspell", "", "readonly: true"), /no field "readonly"/],
    "f-ours.js": [plugin("send_message", ""), /belongs to another tool/],
  } as const;
  const files = Object.entries(broken).map(([file, [code]]) => [file, code] as const);
  writePlugins(folder.path, { ...Object.fromEntries(files), "good.js": COUNT!, "_shared.js": "" });
  const desk = await openDesk(folder.path);
  onTestFinished(() => desk.close().then(folder.remove));
  expect(desk.connectors.view("en").plugins).toEqual([
    ...Object.entries(broken).map(([file, [, why]]) => ({
      file,
      tool: null,
      problem: expect.stringMatching(why),
    })),
    { file: "good.js", tool: "count_words", problem: null },
  ]);
  expect(desk.registry.find("send_message")!.source).toBeUndefined();
  expect(readFileSync(join(folder.path, "logs/deskhand.1.log"), "utf8")).toContain("No licence");
});

test.concurrent(
  "a plug-in is on every surface, and what it prints is on none",
  async ({ expect, onTestFinished }) => {
    const office = new Harness();
    onTestFinished(() => office.runtime.close().then(() => office.close()));
    writePlugins(office.dataDir, {
      "echo.js": `console.log("Loading"); ${plugin("say_back", "process.stdout.write('Noise'); return { way };")}`,
    });
    await office.open();
    const ada = await office.join("Ada");
    const result = { ok: true, data: { way: "up" }, error: null };

    expect(await ada.tool("say_back", { way: "up" })).toMatchObject(result);
    expect((await ada.say("/say_back up")).outputs).toEqual([result]);
    expect(
      JSON.parse((await office.cli(["tool", "say_back", "--way", "up", "--output", "json"])).stdout),
    ).toEqual(result);

    const client = new Client({ name: "test", version: "1" });
    const requestInit = { headers: { Authorization: `Bearer ${ada.token}` } };
    await client.connect(
      new StreamableHTTPClientTransport(new URL(`${office.url}/api/mcp`), { requestInit }),
    );
    expect((await client.callTool({ name: "say_back", arguments: { way: "up" } })).structuredContent).toEqual(
      result,
    );
    await client.close();

    await ada.tool("save_workflow", {
      name: "Echo",
      steps: [{ tool: "say_back", input: { way: "up" }, as: "echo" }],
    });
    expect((await ada.tool("run_workflow", { name: "Echo" })).data).toMatchObject({
      outputs: { echo: result.data },
    });
    expect(office.output).not.toMatch(/Noise|Loading/);
  },
);
